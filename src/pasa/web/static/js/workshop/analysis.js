/** The sheet that says how the board plays. */

import { el, fill, find, icon } from "../lib/dom.js";
import { counted, t } from "../lib/i18n.js";
import { sheet } from "../lib/sheets.js";
import { request, WORKER_SECONDS } from "../transport/http.js";
import { explain } from "../transport/refusal.js";
import { trial } from "./game.js";
import { figure, jumpWords, lengthWords } from "./words.js";

/** @typedef {Record<string, any>} Analysis as `docs/analysis.md` describes its JSON */

const MOST_JUMPS_LISTED = 100;
const MOST_ROLLS_LISTED = 60;

/** @param {string} heading @param {...(HTMLElement | false)} parts */
const section = (heading, ...parts) => [el("h3", {}, heading), ...parts];

/** @param {Analysis} analysis */
function figures({ minutes, mean_rolls, mean_turns }) {
  const tile = (/** @type {string} */ value, /** @type {string} */ words) =>
    el("li", {}, el("strong", {}, value), el("small", {}, words));
  return el(
    "ul",
    { class: "figures" },
    minutes && tile(lengthWords(minutes), t("for an average game")),
    mean_rolls && tile(figure(mean_rolls), t("rolls by all the players")),
    mean_turns && tile(figure(mean_turns, 1), t("turns for one player alone")),
  );
}

/** @param {Analysis} analysis */
function spread({ turns_p10, median_turns, turns_p90, mode_turns, sd_turns }) {
  if (!turns_p90 || !mode_turns) return false;
  const [few, median, many, mode] = [turns_p10, median_turns, turns_p90, mode_turns].map((turns) =>
    figure(turns),
  );
  const words = t(
    "One player in ten finishes within {few} turns, half within {median}, and nine in ten within {many}. The likeliest number is {mode}, and the standard deviation is {deviation}.",
    { few, median, many, mode, deviation: figure(sd_turns, 1) },
  );
  return el("p", {}, words);
}

/** @param {string} svg drawn by the server @param {string} label @param {string} kind */
function plot(svg, label, kind) {
  const frame = el("div", { class: `plot ${kind}`, role: "img", "aria-label": label });
  frame.innerHTML = svg;
  return frame;
}

/** @param {{words: string, value: number, shown: string, kind?: "ladder" | "snake"}[]} rows */
function bars(rows) {
  const most = Math.max(1, ...rows.map(({ value }) => value));
  const items = rows.map(({ words, value, shown, kind }) => {
    const bar = el("i");
    bar.style.setProperty("--share", `${(100 * value) / most}%`);
    const name = el("span", { class: "inline" }, kind && icon(kind), words);
    return el("li", { "data-kind": kind }, name, bar, el("b", {}, shown));
  });
  return el("ul", { class: "shares" }, ...items);
}

/** @param {number[]} chances */
const seats = (chances) =>
  bars(
    chances.map((value, index) => ({
      words: t("Player {number}", { number: index + 1 }),
      value,
      shown: figure(value, 1, { style: "percent", minimumFractionDigits: 1 }),
    })),
  );

/** @param {Analysis} analysis */
function jumps({ board, jump_visits }) {
  /** @type {[number, number][]} */
  const met = board.jumps.filter((/** @type {number[]} */ [start]) => start in jump_visits);
  met.sort((one, other) => jump_visits[other[0]] - jump_visits[one[0]]);
  const rows = met.slice(0, MOST_JUMPS_LISTED).map((jump) => ({
    words: jumpWords(jump),
    value: jump_visits[jump[0]],
    shown: figure(jump_visits[jump[0]], 2, { minimumFractionDigits: 2 }),
    kind: /** @type {"ladder" | "snake"} */ (jump[1] > jump[0] ? "ladder" : "snake"),
  }));
  return rows.length ? section(t("How often a player meets each in a game"), bars(rows)) : [];
}

/** @param {{roll: number, square: number}[]} steps */
function route(steps) {
  const heading = counted(
    "The quickest win: {count} roll",
    "The quickest win: {count} rolls",
    steps.length,
  );
  const items = steps.map((step) => el("li", {}, t("Roll {roll}, on to {square}", step)));
  if (items.length > MOST_ROLLS_LISTED)
    items.splice(MOST_ROLLS_LISTED, Infinity, el("li", {}, "…"));
  return section(heading, el("ol", { class: "route" }, ...items));
}

/** @param {{analysis: Analysis, plots: Record<string, string>}} reply */
function findings({ analysis, plots }) {
  const [turns, heat] = [t("How many turns it takes"), t("The busiest squares")];
  const method = t("The figures are worked out exactly. Only the time is an estimate.");
  return [
    analysis.warning && el("p", { class: "notice" }, analysis.warning),
    figures(analysis),
    el("p", { class: "hint" }, method),
    ...section(turns, spread(analysis), plot(plots.distribution, turns, "distribution")),
    ...(analysis.win_chance?.length > 1
      ? section(t("Chance of winning, in order of play"), seats(analysis.win_chance))
      : []),
    ...route(analysis.route),
    ...section(heat, plot(plots.heat_map, heat, "heat")),
    ...jumps(analysis),
  ];
}

let latest = 0;

async function analyse() {
  const mine = ++latest;
  const [problem, shown] = [find("#analysis .problem"), find("#findings")];
  problem.textContent = "";
  fill(shown, el("p", { class: "working" }, t("Working it out…")));
  try {
    const reply = await request("boards/analysis", { body: trial(), seconds: WORKER_SECONDS });
    if (mine === latest) fill(shown, ...findings(reply));
  } catch (error) {
    if (mine !== latest) return;
    fill(shown);
    problem.textContent = explain(error);
  }
}

export const setUpAnalysis = () => sheet("analysis").addEventListener("open", analyse);
