// Paints the map. A large one has thousands of cells, so only the rows that have changed are painted again.

/** @import { Sheet } from "../pacman/sheet.js" */
/** @import { Cell } from "./draft.js" */
/** @import { Heat } from "./verdict.js" */
import { contextOf } from "../pacman/sheet.js";
import { CELL } from "../pacman/types.js";
import { drawCell } from "./brushes.js";

/**
 * @typedef {object} Picture
 * @property {string[]} rows
 * @property {number} dots the canvas's pixels to a cell
 * @property {Heat[]} heat
 * @property {(Cell & {colour: string})[]} outlines each colour is the name of one in the style sheet
 */

/** @type {string[]} what each row of the canvas shows */
let shown = [];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Sheet} sheet
 * @param {Picture} picture
 */
export function paintMap(canvas, sheet, { rows, dots, heat, outlines }) {
  if (canvas.width !== dots * rows[0].length || canvas.height !== dots * rows.length) {
    canvas.width = dots * rows[0].length;
    canvas.height = dots * rows.length;
    shown = [];
  }
  const context = contextOf(canvas);
  context.setTransform(dots / CELL, 0, 0, dots / CELL, 0, 0);
  context.lineWidth = 2;
  for (const [row, text] of rows.entries()) {
    const isInRow = (/** @type {Cell} */ cell) => cell.row === row;
    const wanted = JSON.stringify([text, heat.filter(isInRow), outlines.filter(isInRow)]);
    if (shown[row] === wanted) continue;
    shown[row] = wanted;
    const top = row * CELL;
    context.clearRect(0, top, text.length * CELL, CELL);
    for (const [column, cell] of [...text].entries()) drawCell(context, sheet, cell, column * CELL, top);
    for (const { column, share } of heat.filter(isInRow)) {
      context.fillStyle = `rgb(255 ${200 - 170 * share} 30 / ${0.3 + 0.55 * share})`;
      context.fillRect(column * CELL, top, CELL, CELL);
    }
    for (const { column, colour } of outlines.filter(isInRow)) {
      context.strokeStyle = getComputedStyle(canvas).getPropertyValue(colour);
      context.strokeRect(column * CELL + 1, top + 1, CELL - 2, CELL - 2);
    }
  }
}
