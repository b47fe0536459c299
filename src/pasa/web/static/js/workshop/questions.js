/** A teacher's questions: typed, or from a spreadsheet. */

import { el, field, fill, find, icon, onSubmit } from "../lib/dom.js";
import { counted, t } from "../lib/i18n.js";
import { openSheet, toast } from "../lib/sheets.js";
import { change, draft, same } from "./draft.js";
import { withQuestions } from "./edits.js";
import { attempt, showNotes, upload } from "./forms.js";
import { page } from "./page.js";

/** @typedef {import("../lib/boards.js").Question} Question */

const form = find("#question-form", HTMLFormElement);
const fileForm = find("#question-file", HTMLFormElement);
const [square, question, answer] = ["square", "question", "answer"].map((n) => field(form, n));
/** The one whose words are in the form. @type {Question | undefined} */
let edited;

/** @param {Question} [gone] */
const allBut = (gone) => draft.design.questions.filter((each) => each !== gone);

/** @param {Question[]} questions @returns {boolean} whether there was room for them */
function keepAll(questions) {
  if (questions.length > page.bounds.mostQuestions) {
    toast(t("a board has at most {most} questions", { most: page.bounds.mostQuestions }));
    return false;
  }
  change(withQuestions(draft.design, questions));
  list();
  return true;
}

/** @param {Question} [chosen] */
function edit(chosen) {
  edited = chosen;
  if (chosen) square.value = `${chosen.square}`;
  question.value = chosen?.question ?? "";
  answer.value = chosen?.answer ?? "";
  question.focus();
}

/** @param {Question} each */
function row(each) {
  const words = el("span", { dir: "auto" }, each.question, el("small", {}, each.answer));
  const choose = el("button", { class: "entry" }, el("b", { class: "pill" }, each.square), words);
  const label = t("Remove “{name}”", { name: each.question });
  const remove = el("button", { class: "round", "aria-label": label }, icon("bin"));
  choose.addEventListener("click", () => edit(each));
  remove.addEventListener("click", () => {
    keepAll(allBut(each));
    find("#question-form button").focus();
  });
  return el("li", {}, choose, remove);
}

/** Those on the chosen square come first. */
function list() {
  const away = (/** @type {Question} */ each) => Number(each.square !== Number(square.value));
  fill(
    find("#question-list"),
    ...allBut()
      .sort((a, b) => away(a) - away(b))
      .map(row),
  );
}

/** @param {number} chosen */
export function askAt(chosen) {
  square.max = `${draft.design.size - 1}`;
  square.value = `${chosen}`;
  list();
  openSheet("questions");
  // Words that were typed and not kept are still there, in case the sheet was closed by a slip.
  if (edited) edit();
}

/** @param {File} file */
async function load(file) {
  const { questions, notes } = await upload("boards/import/questions", file, draft.design.size);
  /** @type {Question[]} */
  const fresh = questions.filter(
    (/** @type {Question} */ q) => !allBut().some((own) => same(own, q)),
  );
  if (!keepAll([...allBut(), ...fresh])) return;
  const added = counted("{count} question added.", "{count} questions added.", fresh.length);
  showNotes(fileForm, [added, ...notes]);
  fileForm.scrollIntoView({ block: "nearest" });
}

export function setUpQuestions() {
  onSubmit(form, async () => {
    const typed = { question: question.value.trim(), answer: answer.value.trim() };
    if (!keepAll([...allBut(edited), { square: Number(square.value), ...typed }])) return;
    toast(t("The question is on square {square}.", { square: square.value }));
    edit();
  });
  fileForm.addEventListener("change", async () => {
    const file = field(fileForm, "file").files?.[0];
    if (file) await attempt(fileForm, () => load(file));
    fileForm.reset();
  });
}
