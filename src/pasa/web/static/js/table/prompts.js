/** What the game is waiting for, in words. The dock shows them, and the narrator says them. */

import { list, t } from "../lib/i18n.js";
import { hasEnded, mayAct, nameOf, state } from "./state.js";

export function outcome() {
  if (state.table.status === "given_up") return t("The game was ended");
  const names = state.position.winners.map(nameOf);
  return names.length > 1
    ? t("{names} win!", { names: list(names) })
    : t("{name} wins!", { name: names[0] });
}

export function prompt() {
  const { turn, phase, choices, held } = state.position;
  if (hasEnded() || !turn) return outcome();
  if (state.table.paused) return t("Paused");
  if (state.task && !state.showing) {
    return t("{name} is working it out", { name: nameOf(state.task.colour) });
  }
  const name = nameOf(turn);
  if (!mayAct()) return t("{name}'s turn", { name });
  if (phase === "opening") return t("{name}, roll to see who starts", { name });
  if (phase === "move") {
    const mayPass = choices.some((choice) => !choice.piece);
    return mayPass ? t("{name}, move or pass", { name }) : t("{name}, pick a coin", { name });
  }
  if (held.length) return t("{name}, that is saved: roll again", { name });
  const again = state.thisTurn[0]?.colour === turn && state.thisTurn.at(-1)?.kind !== "starts";
  return again ? t("{name}, roll again", { name }) : t("{name}, roll!", { name });
}

export const heldInWords = () =>
  t("Numbers to play: {scores}", { scores: list(state.position.held.map(String)) });

export const secondsLeft = () =>
  Math.max(0, Math.ceil((state.deadline ?? 0) - Date.now() / 1000 - state.clockLead));
