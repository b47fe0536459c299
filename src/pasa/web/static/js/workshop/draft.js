/** The board on the bench, and its history. Every change is kept on the device. */

import { keepBoard } from "../lib/boards.js";
import { t } from "../lib/i18n.js";
import { toast } from "../lib/sheets.js";

/** @typedef {import("../lib/boards.js").Design} Design */

const MOST_UNDONE = 200;

export const draft = {
  id: "",
  design: /** @type {Design} */ ({}),
  past: /** @type {Design[]} */ ([]),
  future: /** @type {Design[]} */ ([]),
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @returns {boolean} whether the board outlasts the page */
export function keep() {
  const kept = keepBoard(draft.id, draft.design);
  if (!kept) toast(t("This browser cannot keep the board. Share its link, or download it."));
  history.replaceState(null, "", `#id=${draft.id}`);
  return kept;
}

/** @param {Design} design */
function show(design) {
  draft.design = design;
  for (const listener of listeners) listener();
}

/** Without an `id` it is a new board, which is kept once it is changed. @param {Design} design @param {string} [id] */
export function open(design, id) {
  Object.assign(draft, { id: id ?? newId(), past: [], future: [] });
  history.replaceState(null, "", id ? `#id=${id}` : location.pathname);
  show(design);
}

/** @param {Design} design */
export function change(design) {
  if (same(design, draft.design)) return;
  draft.past = [...draft.past.slice(1 - MOST_UNDONE), draft.design];
  draft.future = [];
  show(design);
  keep();
}

/** Typing a title is no step in the history. @param {string} title */
export function rename(title) {
  draft.design = { ...draft.design, title };
  keep();
}

/** @param {Design[]} from @param {Design[]} to */
function travel(from, to) {
  const design = from.pop();
  if (!design) return false;
  to.push(draft.design);
  show({ ...design, title: draft.design.title });
  keep();
  return true;
}

export const undo = () => travel(draft.past, draft.future);
export const redo = () => travel(draft.future, draft.past);
