/** Each player's exact chance of winning Snakes and Ladders, for a device that asks to see it. */

import { prefer, preferences } from "../../lib/preferences.js";
import { Refusal } from "../../transport/refusal.js";
import { transport } from "../../transport/transport.js";
import { complain } from "../commands.js";
import { change, onChange, state } from "../state.js";

/** By ply. One answer covers the bots' moves that are yet to be shown. @type {Map<number, Record<string, number>>} */
const known = new Map();
let asking = false;
let failedAt = -1;

/** Never "0%" or "100%" while anything can still happen. @param {number | undefined} chance */
export function percent(chance) {
  if (chance === undefined) return "…";
  const words = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  if (chance > 0 && chance < 0.01) return `<${words.format(0.01)}`;
  return chance < 1 && chance > 0.99 ? `>${words.format(0.99)}` : words.format(chance);
}

async function fetchChances() {
  const { ply } = state;
  asking = true;
  try {
    const reply = await transport.query("chances", { ply });
    if (!reply) return;
    for (const [index, row] of reply.chances.entries()) known.set(ply + index, row);
  } catch (error) {
    failedAt = ply;
    if (error instanceof Refusal && error.fault.kind !== "too_many") {
      complain(error);
      prefer({ chances: false });
    }
  }
  asking = false;
  refresh();
}

function refresh() {
  const wanted = preferences.chances && state.table.game === "snakes" && Boolean(state.board);
  const chances = wanted ? known.get(state.ply) : undefined;
  if (wanted && !chances && failedAt !== state.ply) {
    if (!asking) fetchChances();
    if (!state.chances) change({ chances: {} });
  } else if (chances !== state.chances) change({ chances });
}

export function setUpChances() {
  onChange(refresh);
  addEventListener("preferenceschange", refresh);
}
