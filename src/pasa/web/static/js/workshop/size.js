/** Rows, columns and squares. */

import { field, find, onSubmit } from "../lib/dom.js";
import { counted, t } from "../lib/i18n.js";
import { closeSheets, confirmed, sheet } from "../lib/sheets.js";
import { change, draft } from "./draft.js";
import { countOfThings, resized } from "./edits.js";
import { extent } from "./layout.js";

const form = find("#size-form", HTMLFormElement);
const [columns, rows, size] = ["columns", "rows", "size"].map((name) => field(form, name));

async function resize() {
  const design = resized(draft.design, Number(size.value), Number(columns.value));
  const lost = countOfThings(draft.design) - countOfThings(design);
  const question = counted(
    "{count} thing on the board would no longer fit. Undo brings it back.",
    "{count} things on the board would no longer fit. Undo brings them back.",
    lost,
  );
  if (lost && !(await confirmed(question, t("Remove")))) return;
  change(design);
  closeSheets();
}

export function setUpSize() {
  sheet("size").addEventListener("open", () => {
    columns.value = `${draft.design.columns}`;
    rows.value = `${extent(draft.design).down}`;
    size.value = `${draft.design.size}`;
  });
  form.addEventListener("input", ({ target }) => {
    if (!(+columns.value > 0)) return;
    if (target === size) rows.value = `${Math.ceil(+size.value / +columns.value)}`;
    else size.value = `${+rows.value * +columns.value}`;
  });
  onSubmit(form, resize);
}
