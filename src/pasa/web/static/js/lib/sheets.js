/** Dialogs, and the line that pops up for a moment. */

import { find, findAll } from "./dom.js";

const TOAST_MILLISECONDS = 4500;

/** @param {string} id */
export const sheet = (id) => find(`#${id}`, HTMLDialogElement);

export function closeSheets() {
  for (const open of findAll("dialog[open]")) sheet(open.id).close();
}

/** One sheet at a time. It gets an "open" event. @param {string} id */
export function openSheet(id) {
  closeSheets();
  sheet(id).showModal();
  sheet(id).dispatchEvent(new Event("open"));
}

/** Show a panel in a sheet, and put it back afterwards. @param {HTMLElement} panel @param {string} id */
export function borrowInto(panel, id) {
  const home = panel.parentElement;
  find(`#${id} .sheet-body`).append(panel);
  sheet(id).addEventListener("close", () => home?.append(panel), { once: true });
  openSheet(id);
}

/** @param {string} question @param {string} deed the button's words @returns {Promise<boolean>} */
export function confirmed(question, deed) {
  const dialog = sheet("confirm");
  find("#confirm p").textContent = question;
  find("#confirm .danger").textContent = deed;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }),
  );
}

let toastTimer = 0;
const line = find("#toast");

/** @param {string} text */
export function toast(text) {
  // An open dialog covers everything outside it.
  (findAll("dialog[open]").at(-1) ?? document.body).append(line);
  line.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => line.replaceChildren(), TOAST_MILLISECONDS);
}

export function setUpSheets() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const id = target.closest("[data-open]")?.getAttribute("data-open");
    if (id) openSheet(id);
    // A click on the backdrop has the dialog itself as its target.
    else if (target.closest("[data-close]") || target.matches("dialog")) {
      target.closest("dialog")?.close();
    }
  });
}
