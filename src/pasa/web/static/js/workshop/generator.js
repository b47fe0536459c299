/** A board made to a wish. */

import { field, find, onClick, onSubmit } from "../lib/dom.js";
import { closeSheets, sheet, toast } from "../lib/sheets.js";
import { request, WORKER_SECONDS } from "../transport/http.js";
import { explain } from "../transport/refusal.js";
import { change, draft, keep, onChange, open } from "./draft.js";
import { attempt } from "./forms.js";
import { choosePlayers, game } from "./game.js";

const form = find("#generate-form", HTMLFormElement);
const another = find("#another");
let wish = { size: 0, minutes: 0 };
/** The board that the wish was for. */
let wishedFor = "";

/** @param {typeof wish} wanted @returns {Promise<import("../lib/boards.js").Design>} */
async function generate(wanted) {
  const body = { ...wanted, ...game() };
  return (await request("boards/generate", { body, seconds: WORKER_SECONDS })).board;
}

async function first() {
  const [size, minutes, players] = ["size", "minutes", "players"].map((n) => +field(form, n).value);
  choosePlayers(players);
  const board = await generate({ size, minutes });
  open(board);
  keep();
  wish = { size, minutes };
  wishedFor = draft.id;
  another.hidden = false;
  closeSheets();
}

async function again() {
  if (another.classList.contains("working")) return;
  another.classList.add("working");
  try {
    const { jumps, penalties } = await generate(wish);
    if (!another.hidden) change({ ...draft.design, jumps, penalties });
  } catch (error) {
    toast(explain(error));
  }
  another.classList.remove("working");
}

export function setUpGenerator() {
  sheet("generate").addEventListener("open", () => {
    field(form, "players").value = `${game().players}`;
  });
  onChange(() => {
    another.hidden = draft.id !== wishedFor || draft.design.size !== wish.size;
  });
  onSubmit(form, () => attempt(form, first));
  onClick("#another", again);
}
