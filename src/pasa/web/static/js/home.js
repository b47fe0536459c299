/** The first page: this device's games, joining by code, and opening a saved game. */

import { sitAt, tablePage } from "./lib/addresses.js";
import { el, field, fill, find, icon, onSubmit } from "./lib/dom.js";
import { t } from "./lib/i18n.js";
import { setUpPreferences } from "./lib/preferences.js";
import { confirmed, setUpSheets } from "./lib/sheets.js";
import { forgetTable, knownTables, rememberTable } from "./lib/storage.js";
import { request, WORKER_SECONDS } from "./transport/http.js";
import { explain, Refusal } from "./transport/refusal.js";

const MOST_LISTED = 20;
const LARGEST_RECORD_KIB = 250;

/** @typedef {ReturnType<typeof knownTables>[number]} Known */

/** @param {number} then */
function ago(then) {
  const words = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" });
  const minutes = Math.round((then - Date.now()) / 60_000);
  if (minutes === 0) return words.format(0, "second");
  if (minutes > -60) return words.format(minutes, "minute");
  const hours = Math.round(minutes / 60);
  return hours > -24 ? words.format(hours, "hour") : words.format(Math.round(hours / 24), "day");
}

/** @param {Known} table */
function row({ id, about, at = 0 }) {
  const card = `.game[data-game="${about?.game}"]`;
  const forget = el(
    "button",
    { class: "round", "aria-label": t("Forget this game") },
    icon("close"),
  );
  forget.addEventListener("click", async () => {
    const question = t("This device will forget the game, and its seat in it.");
    if (await confirmed(question, t("Forget it"))) forgetTable(id);
    showGames();
  });
  const words = el(
    "span",
    {},
    el("strong", {}, find(`${card} strong`).textContent),
    el("small", {}, about?.players),
    el("small", {}, `${about?.preset} · ${ago(at)}`),
  );
  const cover = find(`${card} img`).cloneNode();
  return el("li", { class: "card" }, el("a", { href: tablePage(id) }, cover, words), forget);
}

const seatedAt = () => knownTables().filter((table) => table.token && table.about);

function showGames() {
  for (const finished of [false, true]) {
    const tables = seatedAt().filter((table) => table.about?.finished === finished);
    const section = finished ? "#finished" : "#unfinished";
    find(section).hidden = !tables.length;
    fill(find(`${section} ul`), ...tables.map(row));
  }
}

/** A game may have ended, or been deleted, since this device last saw it. @param {Known} known */
async function refresh({ id, token, about }) {
  try {
    const { table } = await request(`tables/${id}`, { token });
    const finished = ["over", "given_up"].includes(table.status);
    if (about && finished) rememberTable(id, { about: { ...about, finished } });
  } catch (error) {
    // Only taken off the list: the token is kept, in case the table comes back from a backup.
    if (error instanceof Refusal && error.fault.kind === "not_found") {
      rememberTable(id, { about: undefined });
    }
  }
}

async function listGames() {
  showGames();
  const tables = knownTables();
  // The rolls seen are only for checking a game's dice, and would fill the storage in time.
  for (const { id, seen } of tables.slice(5 * MOST_LISTED)) {
    if (seen) rememberTable(id, { seen: undefined });
  }
  const unfinished = seatedAt().filter((table) => !table.about?.finished);
  const before = JSON.stringify(seatedAt());
  await Promise.all(unfinished.slice(0, MOST_LISTED).map(refresh));
  if (JSON.stringify(seatedAt()) !== before) showGames();
}

/** @param {string} id @param {(form: HTMLFormElement) => Promise<void>} act */
function handle(id, act) {
  const form = find(id, HTMLFormElement);
  onSubmit(form, async () => {
    const problem = find(`${id} .problem`);
    problem.textContent = "";
    await act(form).catch((error) => {
      problem.textContent = explain(error);
    });
  });
}

/** @param {File} file */
async function readRecord(file) {
  const refused = (/** @type {string} */ message) => new Refusal({ kind: "request", message });
  const tooLarge = t("A saved game holds at most {size} KiB.", { size: LARGEST_RECORD_KIB });
  // An editor may have saved it indented, or in UTF-16, which makes it several times larger.
  if (file.size > 16 * LARGEST_RECORD_KIB * 1024) throw refused(tooLarge);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  let record;
  try {
    record = JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw refused(t("This file is not a saved game: it is not JSON in UTF-8 or UTF-16."));
  }
  if (typeof record?.game !== "string") throw refused(t("This file is not a saved game."));
  if (JSON.stringify(record).length > LARGEST_RECORD_KIB * 1024) throw refused(tooLarge);
  return record;
}

setUpSheets();
setUpPreferences();
addEventListener("pageshow", listGames);

handle("#code-form", async (form) => {
  const { id } = await request("codes", { body: { code: field(form, "code").value } });
  location.assign(tablePage(id));
});

handle("#record-form", async (form) => {
  const record = await readRecord(/** @type {File} */ (field(form, "record").files?.[0]));
  const password = field(form, "password")?.value;
  const options = { body: { record, password }, seconds: WORKER_SECONDS };
  const { id, token } = await request("records", options);
  sitAt(id, { token });
});
