// The map, which takes the mouse, touch and the keyboard.

/** @import { Cell } from "./draft.js" */
import { byId, draw, dress } from "../dom.js";
import { STEPS } from "../pacman/movement.js";
import { contextOf } from "../pacman/sheet.js";
import { CELL } from "../pacman/types.js";
import { BRUSHES, brushOf, drawCell } from "./brushes.js";
import { cellsBetween, FLOOR } from "./draft.js";
import { faultsOn } from "./faults.js";
import { changeMap, mapOnShow, page, painted, rowsOnShow } from "./state.js";
import { heatOf, verdictOnShow } from "./verdict.js";

/** The largest that a cell is shown, in CSS pixels. */
const LARGEST_CELL = 64;

const canvas = () => byId("map", HTMLCanvasElement);

/**
 * Returns the nearest cell that is on the map.
 * @param {Cell} cell
 */
function within({ row, column }) {
  const limited = (/** @type {number} */ index, /** @type {number} */ count) => Math.min(Math.max(index, 0), count - 1);
  return { row: limited(row, rowsOnShow().length), column: limited(column, rowsOnShow()[0].length) };
}

/** @param {PointerEvent} event */
function cellUnder({ clientX, clientY }) {
  const box = canvas().getBoundingClientRect();
  const size = box.width / rowsOnShow()[0].length;
  return within({ row: Math.floor((clientY - box.top) / size), column: Math.floor((clientX - box.left) / size) });
}

const dropStroke = () => page.change({ stroke: undefined });

/** @param {PointerEvent} event */
function startStroke(event) {
  // A second finger makes it a pinch, which zooms and paints nothing.
  if (!event.isPrimary) return dropStroke();
  const rightButton = 2;
  const cursor = cellUnder(event);
  const brush = event.button === rightButton ? FLOOR : page.state.brush;
  canvas().setPointerCapture(event.pointerId);
  return page.change({ cursor, stroke: { cells: [cursor], brush, pointer: event.pointerId } });
}

/** @param {PointerEvent} event */
function goOn(event) {
  const { stroke, cursor } = page.state;
  const cell = cellUnder(event);
  if (cell.row === cursor.row && cell.column === cursor.column) return;
  if (stroke?.pointer === event.pointerId) {
    page.change({ cursor: cell, stroke: { ...stroke, cells: [...stroke.cells, ...cellsBetween(cursor, cell)] } });
  } else if (!canvas().matches(":focus-visible")) {
    page.change({ cursor: cell });
  }
}

function endStroke() {
  changeMap(painted(page.state.stroke));
  dropStroke();
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const step = key.startsWith("arrow") ? STEPS[key.slice("arrow".length)] : undefined;
  const chosen = BRUSHES.find((each) => each.key === key)?.character;
  const brush = chosen ?? page.state.brush;
  const from = within(page.state.cursor);
  const cursor = step ? within({ row: from.row + step[1], column: from.column + step[0] }) : from;
  if (chosen || key === " " || key === "enter" || (step && event.shiftKey)) {
    changeMap(painted({ cells: [from, cursor], brush }));
  } else if (key === "backspace" || key === "delete") {
    changeMap(painted({ cells: [from], brush: FLOOR }));
  } else if (!step) {
    return;
  }
  event.preventDefault();
  page.change({ cursor, brush });
}

/**
 * Sizes the canvas to its place, and returns a context whose unit is one of the game's pixels.
 * @param {string[]} rows
 */
function fit(rows) {
  const sheet = byId("sheet");
  // In one column the page can scroll, but a map that fills the screen would leave nothing to scroll it by.
  const height = getComputedStyle(sheet).contain === "size" ? sheet.clientHeight : 0.7 * innerHeight;
  const size = Math.min(sheet.clientWidth / rows[0].length, height / rows.length, LARGEST_CELL);
  const dots = Math.max(Math.floor(size * devicePixelRatio), 1);
  canvas().width = dots * rows[0].length;
  canvas().height = dots * rows.length;
  canvas().style.width = `${canvas().width / devicePixelRatio}px`;
  const context = contextOf(canvas());
  context.scale(dots / CELL, dots / CELL);
  return context;
}

/** @param {import("../pacman/sheet.js").Sheet} sheet */
export function drawMap(sheet) {
  const { stroke, check } = page.state;
  const rows = painted(stroke);
  const cursor = within(page.state.cursor);
  const faults = check.trouble ? [] : faultsOn(check.answer?.problems ?? [], mapOnShow());
  const atCursor = faults.filter(({ row, column }) => row === cursor.row && column === cursor.column);
  const title = atCursor.map(({ message }) => message).join("; ");
  const byKeyboard = canvas().matches(":focus-visible");
  const name = brushOf(rows[cursor.row][cursor.column])?.name;
  draw("cursor-place", byKeyboard && `Row ${cursor.row + 1}, column ${cursor.column + 1}: ${name}. ${title}`);
  dress("map", {
    title,
    onpointerdown: startStroke,
    onpointermove: goOn,
    onpointerup: endStroke,
    onpointercancel: dropStroke,
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    onkeydown: press,
    onfocus: () => page.change({}),
    onblur: () => page.change({}),
  });

  const context = fit(rows);
  for (const [row, text] of rows.entries()) {
    for (const [column, cell] of [...text].entries()) drawCell(context, sheet, cell, column * CELL, row * CELL);
  }
  for (const { row, column, share } of heatOf(verdictOnShow()?.results ?? [])) {
    context.fillStyle = `rgb(255 ${200 - 170 * share} 30 / ${0.3 + 0.55 * share})`;
    context.fillRect(column * CELL, row * CELL, CELL, CELL);
  }
  const outline = (/** @type {Cell} */ { row, column }, /** @type {string} */ colour) => {
    context.strokeStyle = getComputedStyle(canvas()).getPropertyValue(colour);
    context.lineWidth = 2;
    context.strokeRect(column * CELL + 1, row * CELL + 1, CELL - 2, CELL - 2);
  };
  for (const fault of faults) outline(fault, fault.warning ? "--gold" : "--red");
  if (byKeyboard) outline(cursor, "--white");
}
