// How large the map is shown, and which part of it is in view when that is too large for its place.

/** @import { Cell } from "./draft.js" */
import { byId, dress } from "../dom.js";
import { withTick } from "../parts.js";
import { page } from "./state.js";

/** In CSS pixels: the largest that a small map's cell is shown, and a size that is enough for a finger. */
const LARGEST_CELL = 64;
const FINGER_CELL = 30;
/** Each step of zoom enlarges the map by this much. */
const STEP = 1.5;
/** The longest side of a canvas that a phone can paint quickly, in its own pixels. */
const MOST_DOTS = 2048;

const sheet = () => byId("sheet");
const canvas = () => byId("map", HTMLCanvasElement);

/**
 * Returns the size of a cell at which all of a map shows.
 * @param {string[]} rows
 */
function cellToFit(rows) {
  const { width, height } = sheet().getBoundingClientRect();
  // In one column the page can scroll, but a map that fills the screen would leave nothing to scroll it by.
  const room = getComputedStyle(sheet()).contain === "size" ? height : 0.7 * innerHeight;
  return Math.min(width / rows[0].length, room / rows.length, LARGEST_CELL);
}

/**
 * Sizes the canvas, and draws the buttons that zoom. Returns how many of the canvas's pixels a cell should have.
 * @param {string[]} rows
 */
export function drawZoom(rows) {
  const whole = cellToFit(rows);
  const mostZoom = Math.max(Math.ceil(Math.log(FINGER_CELL / whole) / Math.log(STEP)), 0);
  const zoom = Math.min(page.state.zoom, mostZoom);
  const moving = page.state.moving && zoom > 0;
  dress("zooming", { hidden: mostZoom === 0 });
  dress("zoom-in", { disabled: zoom === mostZoom, onclick: () => zoomBy(1, mostZoom) });
  dress("zoom-out", { disabled: zoom === 0, onclick: () => zoomBy(-1, mostZoom) });
  dress("move", { checked: moving, disabled: zoom === 0, onchange: withTick((moving) => page.change({ moving })) });
  dress("sheet", { class: [moving && "moving"] });

  const dots = Math.max(Math.floor(whole * STEP ** zoom * devicePixelRatio), 1);
  canvas().style.width = `${(dots * rows[0].length) / devicePixelRatio}px`;
  return Math.min(dots, Math.floor(MOST_DOTS / Math.max(rows.length, rows[0].length)));
}

/** Whether dragging moves the map now. */
export const isMoving = () => sheet().matches(".moving");

/**
 * Zooms, and keeps the same part of the map in the middle.
 * @param {number} steps
 * @param {number} mostZoom
 */
async function zoomBy(steps, mostZoom) {
  const place = sheet();
  const across = (place.scrollLeft + place.clientWidth / 2) / place.scrollWidth;
  const down = (place.scrollTop + place.clientHeight / 2) / place.scrollHeight;
  await page.change({ zoom: Math.min(page.state.zoom, mostZoom) + steps });
  place.scrollTo(
    across * place.scrollWidth - place.clientWidth / 2,
    down * place.scrollHeight - place.clientHeight / 2,
  );
}

/**
 * Moves the map with a mouse that drags it. A finger needs no help.
 * @param {PointerEvent} event
 */
export function dragMap({ pointerType, buttons, movementX, movementY }) {
  if (pointerType === "mouse" && buttons !== 0) sheet().scrollBy(-movementX, -movementY);
}

/**
 * Scrolls as little as will show a cell and its neighbours.
 * @param {Cell} cell
 * @param {string[]} rows
 */
export function reveal({ row, column }, rows) {
  const place = sheet();
  const size = canvas().clientWidth / rows[0].length;
  place.scrollLeft = Math.max(Math.min(place.scrollLeft, (column - 1) * size), (column + 2) * size - place.clientWidth);
  place.scrollTop = Math.max(Math.min(place.scrollTop, (row - 1) * size), (row + 2) * size - place.clientHeight);
}
