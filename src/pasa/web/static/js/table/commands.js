/** Telling the table what this player wants. */

import { explain, Refusal, request } from "../lib/api.js";
import { find, painted, sleep } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { toast } from "../lib/sheets.js";
import { probe, sendFrame } from "./connection.js";
import { change, mayAct, page, state, words } from "./state.js";

const ANSWER_SECONDS = 5;
const RESEND_MILLISECONDS = 500;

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

/**
 * Ask until an answer comes, for as long as it is `wanted`. Only for what is harmless to repeat.
 * @param {string} path @param {{body?: unknown, seconds?: number}} options @param {() => boolean} [wanted]
 */
export async function insist(path, options, wanted = () => true) {
  while (wanted() && !state.deadEnd) {
    const stop = new AbortController();
    // A new line means that this request went down the old one.
    addEventListener("reconnected", () => stop.abort(), { signal: stop.signal });
    try {
      return await ask(path, { ...options, stop });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      probe();
      await sleep(RESEND_MILLISECONDS);
    } finally {
      stop.abort();
    }
  }
}

/** Roll or move. @param {string} action */
export async function play(action) {
  if (!mayAct()) return;
  const sending = { ply: state.ply, action };
  // The director clears `sending` when the game moves on.
  const unanswered = () => state.sending === sending;
  // A slow phone first shows that the tap was felt, which is cheap, and only then redraws.
  state.sending = sending;
  find("#board").classList.add("chosen");
  await painted();
  find("#board").classList.remove("chosen");
  change();
  // The socket is the quick way. Whatever goes wrong on it, a refusal too, is settled over HTTP.
  if (sendFrame(sending)) {
    await sleep(RESEND_MILLISECONDS);
    while (state.showing && unanswered()) await sleep(RESEND_MILLISECONDS);
    if (!unanswered()) return;
  }
  try {
    await insist("/actions", { body: sending, seconds: ANSWER_SECONDS }, unanswered);
    await sleep(RESEND_MILLISECONDS);
    if (unanswered()) probe();
  } catch (error) {
    if (!unanswered()) return;
    change({ sending: undefined });
    if (error instanceof Refusal && error.fault.kind === "unavailable") {
      toast(t("The server could not save your move, so it was not made. Try again in a moment."));
    } else complain(error);
  }
}
