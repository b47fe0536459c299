/** The things on a board, in words. */

import { find } from "../lib/dom.js";
import { counted, t } from "../lib/i18n.js";

/** @param {[number, number]} jump */
export const jumpWords = ([start, end]) =>
  end > start
    ? t("Ladder from {start} to {end}", { start, end })
    : t("Snake from {start} to {end}", { start, end });

/** @param {number} turns */
export const penaltyWords = (turns) => counted("Miss {count} turn", "Miss {count} turns", turns);

/** @param {import("../lib/boards.js").Design} design */
export const titleOf = (design) => design.title.trim() || t("My board");

/** @param {number} value @param {number} [digits] @param {Intl.NumberFormatOptions} [options] */
export const figure = (value, digits = 0, options = {}) =>
  value.toLocaleString(document.documentElement.lang, {
    maximumFractionDigits: digits,
    ...options,
  });

/** @param {number} minutes */
export function lengthWords(minutes) {
  const [value, unit] =
    minutes < 1
      ? [minutes * 60, "second"]
      : minutes < 120
        ? [minutes, "minute"]
        : [minutes / 60, "hour"];
  const digits = unit !== "second" && value < 20 ? 1 : 0;
  return figure(value, digits, { style: "unit", unit, unitDisplay: "short" });
}

/** For a screen reader. @param {string} text */
export const announce = (text) => find("#news").replaceChildren(text);
