/** The game in words, turn by turn. */

import { coin, el, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { words } from "./state.js";

/** @import { GameEvent, Phrase } from "./types.js" */

const log = find("#log");

/** The entry of the latest turn. @type {{text: HTMLElement, standIn: boolean} | undefined} */
let current;

export function clearLog() {
  log.replaceChildren();
  current = undefined;
}

/** Each turn is one entry. @param {GameEvent} event @param {boolean} beginsTurn @param {boolean} standIn */
export function logEvent(event, beginsTurn, standIn) {
  if (beginsTurn || current?.standIn !== standIn) {
    const mark = standIn && el("span", { class: "pill" }, t("Stand-in"));
    current = { text: el("span", {}, mark), standIn };
    log.append(el("li", {}, coin(event.colour), current.text));
  }
  current.text.append(" ", el("span", { "data-kind": event.kind }, words(event.phrase)));
}

/** @param {Phrase} phrase */
export function logNote(phrase) {
  log.append(el("li", { class: "note" }, words(phrase)));
  current = undefined;
}
