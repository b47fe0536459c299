/** A question square's question, and what each child practised. The server knows the answers. */

import { coin, el, field, fill, find, onClick, onSubmit, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { openSheet, sheet } from "../../lib/sheets.js";
import { command } from "../commands.js";
import { sound } from "../speech/sound.js";
import { speak } from "../speech/voice.js";
import { isYourTask, nameOf, onChangeOf, state } from "../state.js";

/** @import { Practised, Task } from "../types.js" */

const SUM = /^\d+ [+−×÷] \d+$/;

const form = find("#question-form", HTMLFormElement);
/** The one in the sheet. @type {Task | undefined} */
let asked;
/** While the sheet shows how the last question went, the game waits. */
let pondering = Promise.resolve();

/** The question that this device has to answer now. */
export const questionDue = () =>
  isYourTask() && state.task?.kind === "question" && !state.showing ? state.task : null;

/** @param {string} text */
function reply(text) {
  setText(find("#question-reply"), text);
  speak(text);
}

export function openQuestion() {
  asked = questionDue() ?? undefined;
  if (!asked) return;
  const answer = field(form, "answer");
  setText(find("#question-title"), t("A question for {name}", { name: nameOf(asked.colour) }));
  setText(find("#question-text"), asked.text);
  setText(find("#question-reply"), "");
  answer.value = "";
  answer.inputMode = asked.numeric ? "numeric" : "text";
  form.hidden = false;
  find("#question-done").hidden = true;
  openSheet("question");
  answer.focus();
  speak(asked.text);
}

/** @param {string | null} answer */
async function send(answer) {
  const task = questionDue();
  if (task) await command("answer", { ply: task.ply, slips: task.slips, answer });
}

/** @param {Practised} outcome */
export function showOutcome({ kind, solved, answer }) {
  if (kind !== "question" || !asked || !sheet("question").open) return;
  asked = undefined;
  form.hidden = true;
  find("#question-done").hidden = false;
  find("#question-done").focus();
  reply(
    solved ? t("Yes, {answer}. Well done!", { answer }) : t("The answer is {answer}.", { answer }),
  );
  if (solved) sound("home");
  pondering = new Promise((done) => {
    sheet("question").addEventListener("close", () => done(), { once: true });
  });
}

export const answerHasBeenRead = () => pondering;

function followTask() {
  const task = questionDue();
  if (task && task.ply !== asked?.ply) openQuestion();
  else if (task?.slips) {
    setText(find("#question-reply"), "");
    reply(task.slips > 1 ? t("Not yet. One more go!") : t("Nearly! Have another go."));
    field(form, "answer").select();
  } else if (!task && asked) {
    asked = undefined;
    sheet("question").close();
  }
}

/** @param {Practised} item */
const inWords = ({ kind, text, answer }) =>
  kind === "each_square" ? text : `${text} ${SUM.test(text) ? "=" : "→"} ${answer}`;

/** @param {string} colour @param {Practised[]} items */
function practiceOf(colour, items) {
  const missed = items.filter(({ slips, solved }) => slips || !solved);
  const score = t("Right first time: {right} of {all}", {
    right: items.length - missed.length,
    all: items.length,
  });
  const lines = (/** @type {Practised[]} */ some) =>
    el("ul", {}, ...some.map((item) => el("li", { dir: "auto" }, inWords(item))));
  return el(
    "section",
    { class: "practice", "data-colour": colour },
    el("h3", { class: "inline" }, coin(colour), nameOf(colour)),
    el("p", {}, score),
    missed.length > 0 &&
      el("div", { class: "missed" }, el("strong", {}, t("To practise again")), lines(missed)),
    el("details", {}, el("summary", {}, t("Everything practised")), lines(items)),
  );
}

function drawPractice() {
  const practice = Object.entries(state.table.practice ?? {});
  fill(find("#practice"), ...practice.map(([colour, items]) => practiceOf(colour, items)));
  find("#practice").hidden = !practice.length;
}

export function setUpQuestions() {
  onChangeOf(questionDue, followTask);
  onChangeOf(() => state.table.practice, drawPractice);
  // Not waited for: the verdict is pushed, and the next try may be typed before the reply comes.
  onSubmit(form, async () => void send(field(form, "answer").value));
  onClick("#question-skip", () => send(null));
}
