/** What a screen reader is told. */

import { el, findAll } from "./dom.js";

const ANNOUNCEMENTS_KEPT = 30;

/** @param {HTMLElement} parent @param {string} [id] */
const addRegion = (parent, id) =>
  parent.appendChild(el("div", { id, class: "unseen", role: "log", "aria-live": "polite" }));

const pageRegion = document.querySelector("#announcer") ?? addRegion(document.body, "announcer");
// Nothing outside an open dialog is heard, and a region has to be there before its words are.
const sheetRegions = new Map(findAll("dialog").map((dialog) => [dialog, addRegion(dialog)]));
for (const [dialog, region] of sheetRegions) {
  dialog.addEventListener("close", () => region.replaceChildren());
}

/** Each is a new element, so that the same words twice are heard twice. @param {string} text */
export function announce(text) {
  const region = sheetRegions.get(findAll("dialog[open]").at(-1) ?? document.body) ?? pageRegion;
  region.append(el("p", {}, text));
  if (region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}
