/** The picture, at a size that fits the stage, or larger and scrolling. */

import { find, onClick, setAttribute } from "../lib/dom.js";
import { cull, divide } from "./culling.js";
import { draft, onChange } from "./draft.js";
import { extent } from "./layout.js";

const STEP = 1.5;
const SMALLEST_SQUARE = 26; // at first; a finger can still hit it
const LARGEST_SQUARE = 120;
const UNITS = 100; // of the picture, to a square

const stage = find("#stage");
const canvas = find("#canvas");
/** The picture's left, top, width and height, in squares. */
let box = [0, 0, 1, 1];
/** A square's side in pixels, once the user has chosen one. */
let chosen = 0;
let shape = "";

const fitting = () =>
  Math.min((stage.offsetWidth - 1) / box[2], (stage.offsetHeight - 1) / box[3], LARGEST_SQUARE);
const side = () => Math.max(fitting(), chosen || SMALLEST_SQUARE);

export const scrolls = () => side() > fitting();

function lay() {
  const [left, top, width, height] = box;
  const sizes = { left, top, width, height, ...extent(draft.design), side: `${side()}px` };
  for (const [name, value] of Object.entries(sizes))
    canvas.style.setProperty(`--${name}`, `${value}`);
  setAttribute(find("#zoom-out"), "aria-disabled", !scrolls());
  setAttribute(find("#zoom-in"), "aria-disabled", side() >= LARGEST_SQUARE);
  cull(stage, side());
}

/** Keeps the middle of the view where it is. @param {number} factor */
function zoom(factor) {
  const x = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth;
  const y = (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight;
  chosen = Math.min(side() * factor, LARGEST_SQUARE);
  if (chosen < fitting() * 1.05) chosen = 1;
  lay();
  stage.scrollLeft = x * stage.scrollWidth - stage.clientWidth / 2;
  stage.scrollTop = y * stage.scrollHeight - stage.clientHeight / 2;
}

/** @param {string} svg drawn by the server */
export function showPicture(svg) {
  find("#picture").innerHTML = svg;
  const picture = find("#picture svg", SVGSVGElement);
  divide(picture);
  const { x, y, width, height } = picture.viewBox.baseVal;
  box = [x, y, width, height].map((length) => length / UNITS);
  lay();
  if (!canvas.classList.contains("drawn")) stage.scrollTo(0, stage.scrollHeight);
  canvas.classList.add("drawn");
}

export function setUpZoom() {
  onChange(() => {
    const next = `${draft.design.size} ${draft.design.columns}`;
    if (next === shape) return;
    shape = next;
    chosen = 0;
    canvas.classList.remove("drawn");
    // Spread out at once, or all the squares of a large board would count as in view.
    const { across, down } = extent(draft.design);
    box = [0, 0, across, down];
    lay();
    stage.scrollTo(0, stage.scrollHeight);
  });
  new ResizeObserver(lay).observe(stage, { box: "border-box" });
  stage.addEventListener("scroll", () => cull(stage, side()));
  onClick("#zoom-in", () => zoom(STEP));
  onClick("#zoom-out", () => zoom(1 / STEP));
}
