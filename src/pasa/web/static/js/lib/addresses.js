/** Where the site's pages are. */

import { embedded } from "./dom.js";
import { rememberTable } from "./storage.js";

/** The path under which the site is served. @type {string} */
export const root = embedded("site").root;

/** @param {string} id */
export const tablePage = (id) => `${root}/t/${id}`;

/**
 * Go to a table at which this device has a seat.
 * @param {string} id @param {import("./storage.js").TableMemory} memory
 */
export function sitAt(id, memory) {
  const kept = rememberTable(id, { ...memory, at: Date.now() });
  location.assign(tablePage(id) + (kept ? "" : `#seat=${memory.token}`));
}
