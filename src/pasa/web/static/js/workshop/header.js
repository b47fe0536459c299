/** The title, undo and redo. */

import { find, onClick, setAttribute } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { draft, onChange, redo, rename, undo } from "./draft.js";
import { announce } from "./words.js";

const back = () => undo() && announce(t("Undone."));
const forth = () => redo() && announce(t("Redone."));

export function setUpHeader() {
  const title = find("#title", HTMLInputElement);
  onChange(() => {
    title.value = draft.design.title;
    setAttribute(find("#undo"), "aria-disabled", !draft.past.length);
    setAttribute(find("#redo"), "aria-disabled", !draft.future.length);
  });
  title.addEventListener("input", () => rename(title.value));
  title.addEventListener("keydown", ({ key }) => key === "Enter" && title.blur());
  onClick("#undo", back);
  onClick("#redo", forth);
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const elsewhere = event.target === title || document.querySelector("dialog[open]");
    if (elsewhere || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) forth();
    else back();
  });
}
