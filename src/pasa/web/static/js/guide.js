/** The rules page: it hands its rules on to the page that sets up a game. */

import { embedded, onClick } from "./lib/dom.js";
import { recall, remember } from "./lib/storage.js";

const { game, preset, rules } = embedded("page");

onClick("#play", () => remember(`setup:${game}`, { ...recall(`setup:${game}`), preset, rules }));
