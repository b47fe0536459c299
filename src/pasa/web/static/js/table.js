/** A table's page. Each part draws itself from the shared state; this puts them together. */

import { find } from "./lib/dom.js";
import { focusFirst } from "./lib/focus.js";
import { setUpPreferences } from "./lib/preferences.js";
import { closeSheets, setUpSheets } from "./lib/sheets.js";
import { setUpAwake } from "./table/awake.js";
import { setUpChances } from "./table/chances.js";
import { setUpChat } from "./table/chat.js";
import { setUpChoices } from "./table/choices.js";
import { setUpCoach } from "./table/coach.js";
import { connect } from "./table/connection.js";
import { setUpCounting } from "./table/counting.js";
import { setUpCues } from "./table/cues.js";
import { receive } from "./table/director.js";
import { setUpDock } from "./table/dock.js";
import { setUpEnding } from "./table/ending.js";
import { setUpExcuses } from "./table/excuses.js";
import { setUpFairness } from "./table/fairness.js";
import { passesThroughLobby, setUpLobby } from "./table/lobby.js";
import { setUpMenu } from "./table/menu.js";
import { setUpNarrator } from "./table/narrator.js";
import { setUpPlates } from "./table/plates.js";
import { setUpPlayers } from "./table/players.js";
import { setUpQuestions } from "./table/questions.js";
import { setUpReadout } from "./table/readout.js";
import { setUpReview } from "./table/review.js";
import { setUpSeat } from "./table/seat.js";
import { setUpShortcuts } from "./table/shortcuts.js";
import { onChange, onChangeOf, state } from "./table/state.js";
import { setUpWitness } from "./table/witness.js";

/** Where the focus belongs on each screen, the best first. */
const HAVENS = [".count-square", ".pick", "#dice", "#review-at", "#lobby-title", "#dead-end h2"];

function screen() {
  if (state.deadEnd) return "dead-end";
  if (state.board) return state.reviewing ? "review" : "game";
  // The lobby stays until the board has come, so that the focus has somewhere to be.
  if (find("#table").dataset.screen === "lobby") return "lobby";
  return state.table.status === "lobby" && !passesThroughLobby() ? "lobby" : "loading";
}

onChange(() => {
  find("#table").dataset.screen = screen();
  if (state.deadEnd) {
    closeSheets();
    find("#dead-end h2").textContent = state.deadEnd;
  }
});

setUpSheets(HAVENS);
setUpPreferences();
setUpSeat();
setUpWitness();
setUpLobby();
setUpPlates();
setUpDock();
setUpChoices();
setUpExcuses();
setUpCounting();
setUpQuestions();
setUpChances();
setUpCues();
setUpAwake();
setUpMenu();
setUpPlayers();
setUpChat();
setUpReview();
setUpFairness();
setUpCoach();
setUpEnding();
setUpNarrator();
setUpReadout();
setUpShortcuts();
onChangeOf(screen, () => document.activeElement === document.body && focusFirst(HAVENS));
connect(receive);
