/** Letting a player who looks elsewhere know that it is their turn. */

import { t } from "../../lib/i18n.js";
import { isOnline, isYourTurn, onChange, state } from "../state.js";
import { cue } from "./sound.js";

export function setUpTurnCue() {
  const title = document.title;
  let cued = false;
  onChange(() => {
    // Within one turn it stays on, though each roll and move is shown in between.
    const due = isOnline() && isYourTurn() && (cued || !(state.showing || state.task));
    if (due === cued) return;
    cued = due;
    document.title = due ? `${t("Your turn!")} · ${title}` : title;
    cue(due ? "turn" : undefined);
    if (due && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([80, 60, 80]);
  });
}
