/** A tapped coin says why it cannot move, in the cases that the engine has no need to explain. */

import { find } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { toast } from "../../lib/sheets.js";
import { isYourTurn, mayAct, state, yourSeats } from "../state.js";

/** @import { Sprite } from "./board.js" */

/** @param {Sprite} coin */
function excuse({ colour, at }) {
  const { phase, turn, choices, stuck } = state.position;
  if (!isYourTurn()) {
    const waiting = state.table.status === "playing" && !state.table.paused;
    return waiting && yourSeats().length > 0 && t("It is not your turn yet.");
  }
  if (!mayAct()) return false;
  if (phase !== "move") return t("Roll first, then move.");
  const known = [...choices, ...stuck].flatMap(({ piece }) => piece ?? []);
  if (known.some((piece) => piece.colour === colour && piece.at === at)) return false;
  const mayMoveColour = colour === turn || known.some((piece) => piece.colour === colour);
  return mayMoveColour ? t("That coin is home, and stays there.") : t("That is not your coin.");
}

/** @param {MouseEvent} tap */
function explain({ clientX, clientY }) {
  const { board } = state;
  const touched = board?.sprites.filter(({ pose }) => {
    const { x, y, square } = board.onScreen(pose);
    return Math.hypot(x - clientX, y - clientY) <= square * Math.max(pose.scale / 2, 0.4);
  });
  const excuses = (touched ?? []).map(excuse);
  const [first] = excuses;
  if (first && excuses.every(Boolean)) toast(first);
}

export function setUpWrongTaps() {
  // On the window and after the choices, so that a tap which made a move needs no excuse.
  addEventListener("click", (tap) => {
    const onBoard = tap.target instanceof Node && find("#board").contains(tap.target);
    const busy = document.querySelector(".choices") || state.reviewing || state.task;
    if (onBoard && tap.detail > 0 && !busy) explain(tap);
  });
}
