/** When the focused control is removed, hidden or disabled, the focus goes somewhere sensible. */

import { findAll } from "./dom.js";

/** @param {Element} element */
const isUsable = (element) => element.getClientRects().length > 0 && !element.matches(":disabled");

/** Focus the first of these that is on show. @param {string[]} selectors @param {ParentNode} [within] */
export function focusFirst(selectors, within) {
  const target = selectors.flatMap((selector) => findAll(selector, within)).find(isUsable);
  if (target?.matches("h1, h2")) target.tabIndex = -1;
  target?.focus();
}

/** @param {string[]} havens where it goes when no sheet is open, the best first */
export function keepFocus(havens) {
  /** @type {Element | undefined} */
  let last;
  let due = false;
  const rescue = () => {
    due = false;
    if (!last || isUsable(last)) return;
    const dialog = findAll("dialog[open]").at(-1);
    focusFirst(dialog ? ["h2"] : havens, dialog);
  };
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element) last = target;
  });
  // Once a frame, when the layout has to be worked out anyway.
  new MutationObserver(() => {
    if (!due) requestAnimationFrame(rescue);
    due = true;
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "disabled", "open", "data-screen", "data-state"],
  });
}
