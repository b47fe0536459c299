/** Keeping the screen on during a game, where the browser allows it. */

import { onChange, state } from "./state.js";

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function follow() {
  // The browser ends the lock when the page is hidden, so it is asked for again on return.
  const wanted = state.table.status === "playing" && !state.table.paused && !document.hidden;
  if (wanted || (state.showing && !document.hidden)) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

export function setUpWakeLock() {
  onChange(follow);
  document.addEventListener("visibilitychange", follow);
}
