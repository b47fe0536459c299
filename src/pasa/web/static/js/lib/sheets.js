/** Dialogs, and the line that pops up for a moment. */

import { announce } from "./announcer.js";
import { find, findAll } from "./dom.js";
import { keepFocus } from "./focus.js";

const TOAST_MILLISECONDS = 4500;
const TOAST_MILLISECONDS_A_LETTER = 120;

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

/** Seen for as long as a slow reader needs, and heard in its turn. @param {string} text */
export function toast(text) {
  // An open dialog covers everything outside it.
  (findAll("dialog[open]").at(-1) ?? document.body).append(line);
  line.textContent = text;
  announce(text);
  clearTimeout(toastTimer);
  const time = Math.max(TOAST_MILLISECONDS, TOAST_MILLISECONDS_A_LETTER * text.length);
  toastTimer = setTimeout(() => line.replaceChildren(), time);
}

/** @param {Element} element */
function isUnderToast(element) {
  const [one, other] = [element, line].map((each) => each.getBoundingClientRect());
  const level = one.top < other.bottom && other.top < one.bottom;
  return level && one.left < other.right && other.left < one.right;
}

/** @param {string[]} [havens] where the focus goes if its control goes away, the best first */
export function setUpSheets(havens = ["h1"]) {
  keepFocus(havens);
  addEventListener("keyup", ({ key, target }) => {
    if (!line.textContent || !(target instanceof Element)) return;
    if (key === "Escape" || (key !== "Enter" && key !== " " && isUnderToast(target)))
      line.replaceChildren();
  });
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
