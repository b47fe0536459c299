/** A board from a file, or from pasted text. */

import { field, find, onSubmit } from "../lib/dom.js";
import { closeSheets, sheet } from "../lib/sheets.js";
import { keep, open } from "./draft.js";
import { attempt, showNotes, upload } from "./forms.js";

const form = find("#import-form", HTMLFormElement);
const [file, text, size] = ["file", "text", "size"].map((name) => field(form, name));

async function importBoard() {
  const chosen = file.files?.[0];
  const { board, notes } = await upload(
    "boards/import",
    chosen ?? new Blob([text.value]),
    size.value,
  );
  const name = [...(chosen?.name.replace(/\.\w+$/, "") ?? "")];
  const longest = find("#title", HTMLInputElement).maxLength;
  open({ ...board, title: board.title || name.slice(0, longest).join("") });
  keep();
  if (!notes.length) return closeSheets();
  showNotes(form, notes);
  find("#see-import").hidden = false;
  find("#see-import").focus();
}

export function setUpImport() {
  sheet("import").addEventListener("open", () => {
    find("#see-import").hidden = true;
    showNotes(form, []);
  });
  text.addEventListener("input", () => {
    file.value = "";
  });
  onSubmit(form, () => attempt(form, importBoard));
}
