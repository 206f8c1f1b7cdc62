/** @import { Cell } from "./draft.js" */
import { byId } from "../dom.js";
import { STEPS } from "../pacman/movement.js";
import { contextOf } from "../pacman/sheet.js";
import { CELL } from "../pacman/types.js";
import { BRUSHES, brushOf, chooseBrush, chosenBrush, drawCell } from "./brushes.js";
import { cellsBetween, FLOOR } from "./draft.js";

/**
 * @typedef {Cell & {warning: boolean, message: string}} Fault
 * @typedef {Cell & {share: number}} Heat how deadly a cell is, beside the deadliest
 */

/** The largest that a cell is shown, in CSS pixels. */
const LARGEST_CELL = 64;

/** The map, which takes the mouse, touch and the keyboard. */
export class MapCanvas {
  /** @type {string[]} */
  rows = [];
  /** @type {Fault[]} */
  faults = [];
  /** @type {Heat[]} */
  heat = [];
  /** @type {Cell} */
  #cursor = { row: 1, column: 1 };
  /** @type {{brush: string, changed: boolean} | undefined} the stroke that is being drawn */
  #stroke;
  #canvas = byId("map", HTMLCanvasElement);
  #paint;

  /** @param {(cells: Cell[], brush: string, sameStep: boolean) => boolean} paint returns whether anything changed */
  constructor(paint) {
    this.#paint = paint;
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => this.#startStroke(event));
    canvas.addEventListener("pointermove", (event) => this.#goOnTo(this.#cellUnder(event)));
    canvas.addEventListener("lostpointercapture", () => {
      this.#stroke = undefined;
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("keydown", (event) => this.#press(event));
    for (const type of ["focus", "blur"]) canvas.addEventListener(type, () => this.draw());
    addEventListener("resize", () => this.draw());
  }

  get #columns() {
    return this.rows[0]?.length ?? 0;
  }

  /**
   * Returns the nearest cell that is on the map.
   * @param {Cell} cell
   */
  #within({ row, column }) {
    const limited = (/** @type {number} */ index, /** @type {number} */ count) =>
      Math.min(Math.max(index, 0), count - 1);
    return { row: limited(row, this.rows.length), column: limited(column, this.#columns) };
  }

  /** @param {PointerEvent} event */
  #cellUnder({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const size = box.width / this.#columns;
    return this.#within({
      row: Math.floor((clientY - box.top) / size),
      column: Math.floor((clientX - box.left) / size),
    });
  }

  /** @param {PointerEvent} event */
  #startStroke(event) {
    const rightButton = 2;
    this.#canvas.setPointerCapture(event.pointerId);
    this.#stroke = { brush: event.button === rightButton ? FLOOR : chosenBrush(), changed: false };
    this.#cursor = this.#cellUnder(event);
    this.#goOnTo(this.#cursor);
  }

  /** @param {Cell} cell */
  #goOnTo(cell) {
    const stroke = this.#stroke;
    if (!stroke) {
      this.#canvas.title = this.#faultsAt(cell);
      return;
    }
    const cells = cellsBetween(this.#cursor, cell);
    this.#cursor = cell;
    if (this.#paint(cells, stroke.brush, stroke.changed)) stroke.changed = true;
  }

  /** @param {Cell} cell */
  #faultsAt({ row, column }) {
    const here = this.faults.filter((fault) => fault.row === row && fault.column === column);
    return here.map((fault) => fault.message).join("; ");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const step = key.startsWith("arrow") ? STEPS[key.slice("arrow".length)] : undefined;
    const brush = BRUSHES.find((each) => each.key === key);
    const from = this.#within(this.#cursor);
    this.#cursor = from;
    if (step) {
      this.#cursor = this.#within({ row: from.row + step[1], column: from.column + step[0] });
      if (event.shiftKey) this.#paint([from, this.#cursor], chosenBrush(), false);
    } else if (brush || key === " " || key === "enter") {
      if (brush) chooseBrush(brush.character);
      this.#paint([from], chosenBrush(), false);
    } else if (key === "backspace" || key === "delete") {
      this.#paint([from], FLOOR, false);
    } else {
      return;
    }
    event.preventDefault();
    const { row, column } = this.#cursor;
    const name = brushOf(this.rows[row][column])?.name;
    byId("cursor-place").textContent = `Row ${row + 1}, column ${column + 1}: ${name}. ${this.#faultsAt(this.#cursor)}`;
    this.draw();
  }

  /** Sizes the canvas to its place, and returns a context whose unit is one of the game's pixels. */
  #fit() {
    const sheet = byId("sheet");
    // In one column the page can scroll, but a map that fills the screen would leave nothing to scroll it by.
    const height = getComputedStyle(sheet).contain === "size" ? sheet.clientHeight : 0.7 * innerHeight;
    const size = Math.min(sheet.clientWidth / this.#columns, height / this.rows.length, LARGEST_CELL);
    const dots = Math.max(Math.floor(size * devicePixelRatio), 1);
    this.#canvas.width = dots * this.#columns;
    this.#canvas.height = dots * this.rows.length;
    this.#canvas.style.width = `${this.#canvas.width / devicePixelRatio}px`;
    const context = contextOf(this.#canvas);
    context.scale(dots / CELL, dots / CELL);
    return context;
  }

  draw() {
    const context = this.#fit();
    for (const [row, text] of this.rows.entries()) {
      for (const [column, character] of [...text].entries()) drawCell(context, character, column * CELL, row * CELL);
    }
    for (const { row, column, share } of this.heat) {
      context.fillStyle = `rgb(255 ${200 - 170 * share} 30 / ${0.3 + 0.55 * share})`;
      context.fillRect(column * CELL, row * CELL, CELL, CELL);
    }
    const outline = (/** @type {Cell} */ { row, column }, /** @type {string} */ colour) => {
      context.strokeStyle = colour;
      context.lineWidth = 2;
      context.strokeRect(column * CELL + 1, row * CELL + 1, CELL - 2, CELL - 2);
    };
    for (const fault of this.faults) outline(fault, fault.warning ? "#f2c14e" : "#ff4050");
    if (this.#canvas.matches(":focus-visible")) outline(this.#within(this.#cursor), "#fff");
  }
}
