/** Saying things aloud, where the browser has a voice. */

import { preferences } from "../../lib/preferences.js";

/** Cuts off what was being said: a quick child is not kept waiting. @param {string | number} text */
export function speak(text) {
  if (!preferences.sound || !("speechSynthesis" in globalThis)) return;
  const utterance = new SpeechSynthesisUtterance(String(text));
  utterance.lang = document.documentElement.lang;
  utterance.rate = 0.9;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
