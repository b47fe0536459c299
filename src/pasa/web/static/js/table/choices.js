/** Offering the legal moves on the board: movable coins, where they land, and a menu on the spot. */

import { el, find, findAll } from "../lib/dom.js";
import { list, t } from "../lib/i18n.js";
import { paced, preferences } from "../lib/preferences.js";
import { play } from "./commands.js";
import { face } from "./dice.js";
import { mayAct, nameOf, onChangeOf, state, words } from "./state.js";

/** @import { Board, Pose, Sprite } from "./board.js" */
/** @import { Choice, Piece } from "./types.js" */

/** @typedef {{sprites: Sprite[], choices: Choice[], button: HTMLElement}} Pick One colour's movable coins on one square. */

const FORCED_PAUSE = 450;
const THUMB_REACH = 34; // pixels
const SCREEN_EDGE = 6;
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** @type {Pick[]} */
let picks = [];
/** @type {{element: HTMLElement, opener: HTMLElement} | undefined} */
let menu;
let forcedTimer = 0;
let forcedAtPly = -1;

const board = () => /** @type {Board} */ (state.board);
const pieceOf = (/** @type {Choice} */ choice) => /** @type {Piece} */ (choice.piece);
const landingOf = (/** @type {Choice} */ choice) =>
  board().poseAt(pieceOf(choice).colour, choice.landing);

/** @param {Choice} choice */
const describe = (choice) => [choice.title, ...choice.effects].map(words).join(", ");

/** @param {HTMLElement} element @param {Pose} pose */
function put(element, pose) {
  element.style.transform = board().transform(pose);
  return board().element.appendChild(element);
}

/** Mark where the choices land and, with `paths`, the squares on the way. @param {Choice[]} choices @param {boolean} paths */
function mark(choices, paths) {
  for (const marker of findAll(".marker:not(.burst)")) marker.remove();
  const moves = choices.filter((choice) => choice.piece);
  const standing = board().sprites.map(({ colour, at }) => board().poseAt(colour, at));
  for (const choice of moves) {
    const { colour } = pieceOf(choice);
    for (const at of paths ? choice.path.filter((step) => step !== choice.landing) : []) {
      const dot = el("div", { class: "marker dot", "data-colour": colour });
      put(dot, { ...board().poseAt(colour, at), scale: 0.32 });
    }
    const landing = landingOf(choice);
    const taken = standing.some(({ x, y }) => x === landing.x && y === landing.y);
    const marker = el(
      "div",
      { class: "marker landing", "data-colour": colour, "aria-hidden": "true" },
      !taken && choice.score,
    );
    marker.classList.toggle("taken", taken);
    marker.classList.toggle("captures", choice.captures);
    put(marker, { ...landing, scale: taken ? 1.3 : 0.96 });
  }
}

const markAll = () => picks.length && !menu && mark(state.position.choices, picks.length === 1);

function closeMenu() {
  if (menu?.element.contains(document.activeElement)) menu.opener.focus();
  menu?.element.remove();
  menu = undefined;
  markAll();
}

/** @param {Choice} choice */
function menuItem(choice) {
  const effects =
    choice.effects.length > 0 && el("small", {}, choice.effects.map(words).join(" · "));
  const button = el(
    "button",
    { type: "button", "data-action": choice.action },
    choice.piece && face(choice.score),
    el("span", {}, words(choice.title), effects),
  );
  button.addEventListener("click", () => play(choice.action));
  button.addEventListener("pointerenter", () => mark([choice], true));
  return button;
}

/** @param {Pick} pick @param {Choice[]} choices */
function openMenu(pick, choices) {
  const { colour, pose } = pick.sprites[0];
  const element = el(
    "div",
    { class: "choices", role: "group", "aria-label": t("Choose a move"), "data-colour": colour },
    ...choices.map(menuItem),
  );
  find("#table").append(element);
  menu = { element, opener: pick.button };
  mark(choices, true);
  // Beside the coin, on the side that hides fewer of the places where it could land.
  const { x, y, square } = board().onScreen(pose);
  const rooms = { above: y - square - SCREEN_EDGE, below: innerHeight - y - square - SCREEN_EDGE };
  const headsDown = choices.some((choice) => choice.piece && landingOf(choice).y > pose.y + 0.5);
  const [better, other] = headsDown ? [rooms.above, rooms.below] : [rooms.below, rooms.above];
  const above = headsDown === (element.offsetHeight <= better || better >= other);
  element.style.maxHeight = `${above ? rooms.above : rooms.below}px`;
  const top = above ? y - square - element.offsetHeight : y + square;
  const left = Math.min(
    x - element.offsetWidth / 2,
    innerWidth - element.offsetWidth - SCREEN_EDGE,
  );
  element.style.top = `${top}px`;
  element.style.left = `${Math.max(SCREEN_EDGE, left)}px`;
  find(".choices button").focus();
}

/** @param {Pick} pick @param {Choice[]} [moves] */
function choose(pick, moves = pick.choices) {
  closeMenu();
  const choices = [...moves, ...state.position.choices.filter((choice) => !choice.piece)];
  if (choices.length === 1) play(choices[0].action);
  else openMenu(pick, choices);
}

/** A tap means the nearest movable coin or, failing that, the marked square under it. @param {MouseEvent} tap */
function tapped({ clientX, clientY }) {
  /** @param {Pose} pose */
  const distance = (pose) => {
    const { x, y } = board().onScreen(pose);
    return Math.hypot(x - clientX, y - clientY);
  };
  const coins = picks.flatMap((pick) =>
    pick.sprites.map((sprite) => ({ pick, sprite, away: distance(sprite.pose) })),
  );
  const [nearest] = coins.sort((one, other) => one.away - other.away);
  if (!nearest) return;
  const { square } = board().onScreen(nearest.sprite.pose);
  const landsHere = (/** @type {Choice} */ choice) => distance(landingOf(choice)) < square * 0.6;
  const aimedAt = picks.filter((pick) => pick.choices.some(landsHere));
  if (aimedAt.length === 1 && nearest.away > square * 0.8) {
    choose(aimedAt[0], aimedAt[0].choices.filter(landsHere));
  } else if (nearest.away <= Math.max(THUMB_REACH, square)) {
    board().favourite = nearest.sprite;
    choose(nearest.pick);
  }
}

/** @param {Choice[]} choices all from one square @returns {Pick} */
function makePick(choices) {
  const { colour, at } = pieceOf(choices[0]);
  const sprites = [...new Set(choices.flatMap((choice) => board().spritesOf(pieceOf(choice))))];
  const values = { name: nameOf(colour), at, moves: list(choices.map(describe), "disjunction") };
  const label = at
    ? t("{name}'s coin on step {at}: {moves}", values)
    : t("{name}'s coin in the yard: {moves}", values);
  const button = el("button", {
    type: "button",
    class: "pick",
    "aria-label": label,
    "data-colour": colour,
    "data-at": at,
  });
  const pick = { sprites, choices, button: put(button, { ...sprites[0].pose, scale: 1 }) };
  for (const sprite of sprites) sprite.element.classList.add("movable");
  const preview = () => !menu && mark(choices, true);
  button.addEventListener("pointerenter", preview);
  button.addEventListener("pointerleave", markAll);
  button.addEventListener("focus", () => button.matches("[data-keyboard] *") && preview());
  return pick;
}

/** Whether focus is in the game, and so may be moved, rather than in the chat or a sheet. */
const focusIsFree = () =>
  document.activeElement === document.body || Boolean(document.activeElement?.closest("#dock"));

function withdraw() {
  clearTimeout(forcedTimer);
  const hadFocus = document.activeElement?.closest(".pick, .choices");
  for (const element of findAll(".pick, .choices, .marker:not(.burst)")) element.remove();
  for (const element of findAll(".movable")) element.classList.remove("movable");
  picks = [];
  menu = undefined;
  if (hadFocus) find("#dice").focus();
}

function offer() {
  withdraw();
  if (!mayAct()) return;
  const { choices } = state.position;
  /** @type {Map<string, Choice[]>} */
  const bySquare = new Map();
  for (const choice of choices.filter(({ piece }) => piece)) {
    const key = `${pieceOf(choice).colour} ${pieceOf(choice).at}`;
    bySquare.set(key, [...(bySquare.get(key) ?? []), choice]);
  }
  picks = [...bySquare.values()].map(makePick);
  markAll();
  // Only once: if the server refuses it, the player is told and tries again by hand.
  if (choices.length === 1 && preferences.forced && forcedAtPly !== state.ply) {
    forcedTimer = setTimeout(() => {
      forcedAtPly = state.ply;
      play(choices[0].action);
    }, paced(FORCED_PAUSE));
  } else if (focusIsFree()) (picks[0]?.button ?? find("#dice")).focus();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") return closeMenu();
  const buttons = menu ? findAll("button", menu.element) : picks.map((pick) => pick.button);
  const index = buttons.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  if (!ARROWS[event.key] || !buttons.length || (index < 0 && !focusIsFree())) return;
  event.preventDefault();
  buttons.at((index + ARROWS[event.key]) % buttons.length)?.focus();
}

export function setUpChoices() {
  onChangeOf(() => mayAct() && state.ply, offer);
  addEventListener("preferenceschange", offer);
  addEventListener("keydown", onKey);
  addEventListener("resize", closeMenu);
  addEventListener("click", (event) => {
    if (!(event.target instanceof Element) || event.target.closest(".choices")) return;
    closeMenu();
    // A key or a screen reader means the very button, wherever the pointer is.
    const pressed = event.detail === 0 && picks.find((pick) => pick.button === event.target);
    if (pressed) choose(pressed);
    else if (event.target.closest("#board")) tapped(event);
  });
}
