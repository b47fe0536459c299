/** Of a large board, the browser lays out only the tiles and numbers that are near the view. */

import { draft } from "./draft.js";
import { placeOf } from "./layout.js";

const LARGE_BOARD = 1000;
const RUN = 50; // squares that are shown or hidden together
const SMALLEST_NUMBERED = 10; // a square's side in pixels
const AHEAD = 200; // pixels beyond the view

/** @type {{group: SVGElement, numbers: boolean, xs: number[], ys: number[]}[]} */
let runs = [];

export const isLarge = () => draft.design.size > LARGE_BOARD;

/** @param {Element[]} parts one for each square, in order @param {boolean} numbers */
function gather(parts, numbers) {
  for (let first = 0; first < parts.length; first += RUN) {
    const some = parts.slice(first, first + RUN);
    const places = some.map((_, index) => placeOf(draft.design, first + index + 1));
    const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
    group.style.display = "none";
    some[0].before(group);
    group.append(...some);
    runs.push({ group, numbers, xs: places.map(({ x }) => x), ys: places.map(({ y }) => y) });
  }
}

/** Call before the picture is first laid out. @param {SVGSVGElement} picture */
export function divide(picture) {
  runs = [];
  if (!isLarge()) return;
  gather([...picture.querySelectorAll(".tile, .goal")], false);
  gather([...picture.querySelectorAll(".number")], true);
}

/** @param {HTMLElement} stage @param {number} side of a square, in pixels */
export function cull(stage, side) {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = stage;
  /** @param {number[]} places @param {number} from @param {number} length */
  const near = (places, from, length) =>
    places.some((at) => (at + 2) * side > from - AHEAD && at * side < from + length + AHEAD);
  for (const { group, numbers, xs, ys } of runs) {
    const inView = near(xs, scrollLeft, clientWidth) && near(ys, scrollTop, clientHeight);
    group.style.display = inView && !(numbers && side < SMALLEST_NUMBERED) ? "" : "none";
  }
}
