/** What this device remembers. Where storage is blocked, it lasts as long as the page. */

/**
 * @typedef {object} Noted What this device saw of the dice before they were rolled.
 * @property {string} commitment
 * @property {string[]} [before] the strings that were there before its own
 * @property {string} [own]
 * @property {boolean} [accepted] whether it saw its own string listed
 *
 * @typedef {object} TableMemory
 * @property {string} [token]
 * @property {number} [at] when it was last played here
 * @property {boolean} [autostart] nobody else is expected, so the lobby is passed through
 * @property {{game: string, preset: string, players: string, finished: boolean}} [about]
 * @property {Noted} [noted]
 * @property {Record<number, string>} [seen] the rolls shown live, by ply
 */

const PREFIX = "pasa:";
const TABLE = "table:";

/** @type {Map<string, any>} */
const unsaved = new Map();

/** @param {string} key @returns {any} */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @returns {boolean} whether it outlasts the page */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/** @param {string} id @returns {TableMemory} */
export const recallTable = (id) => recall(TABLE + id) ?? {};

/** @param {string} id @param {TableMemory} changes */
export const rememberTable = (id, changes) =>
  remember(TABLE + id, { ...recallTable(id), ...changes });

/** @param {string} id */
export const forgetTable = (id) => remember(TABLE + id, null);

/** The tables known here, the latest first. */
export function knownTables() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + TABLE))
      .map((key) => key.slice((PREFIX + TABLE).length))
      .map((id) => ({ id, ...recallTable(id) }))
      .sort((one, other) => (other.at ?? 0) - (one.at ?? 0));
  } catch {
    return [];
  }
}
