/** Telling the table what this player wants. */

import { explain, Refusal, request } from "../lib/api.js";
import { sleep } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { toast } from "../lib/sheets.js";
import { probe } from "./connection.js";
import { change, mayAct, page, state, words } from "./state.js";

const ANSWER_SECONDS = 5;
const RESEND_MILLISECONDS = 700;

/** @param {string} path @param {Parameters<typeof request>[1]} [options] */
export const ask = (path, options) =>
  request(`tables/${page.id}${path}`, { token: state.token, ...options });

/** @param {unknown} error */
export function complain(error) {
  const phrase = error instanceof Refusal && error.fault.phrase;
  toast(phrase ? words(phrase) : explain(error));
}

/**
 * Resolves to the reply or, having said what went wrong, to undefined.
 * @param {string} name @param {object} [body]
 */
export const command = (name, body = {}) => ask(`/${name}`, { body }).catch(complain);

/** Roll or move. It is sent until it is answered; the server takes a repeat harmlessly. @param {string} action */
export async function play(action) {
  if (!mayAct()) return;
  const sending = { ply: state.ply, action };
  change({ sending });
  // The director clears `sending` when the game moves on.
  while (state.sending === sending && !state.deadEnd) {
    try {
      await ask("/actions", { body: sending, seconds: ANSWER_SECONDS });
      await sleep(RESEND_MILLISECONDS);
      if (state.sending === sending) probe();
      return;
    } catch (error) {
      probe();
      if (error instanceof Refusal) return refused(error, sending);
      await sleep(RESEND_MILLISECONDS);
    }
  }
}

/** @param {Refusal} refusal @param {typeof state.sending} sending */
function refused(refusal, sending) {
  if (state.sending !== sending) return;
  change({ sending: undefined });
  if (refusal.fault.kind !== "unavailable") return complain(refusal);
  toast(t("The server could not save your move, so it was not made. Try again in a moment."));
}
