// The map, which takes the mouse, touch and the keyboard.

/** @import { Cell } from "./draft.js" */
import { byId, draw, dress } from "../dom.js";
import { STEPS } from "../pacman/movement.js";
import { BRUSHES, brushOf } from "./brushes.js";
import { cellsBetween, FLOOR } from "./draft.js";
import { faultsOn } from "./faults.js";
import { paintMap } from "./map-picture.js";
import { changeMap, mapOnShow, page, painted, rowsOnShow } from "./state.js";
import { heatOf, verdictOnShow } from "./verdict.js";
import { dragMap, drawZoom, isMoving, reveal } from "./zoom.js";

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
  if (!event.isPrimary || isMoving()) return dropStroke();
  const rightButton = 2;
  const cursor = cellUnder(event);
  const brush = event.button === rightButton ? FLOOR : page.state.brush;
  canvas().setPointerCapture(event.pointerId);
  return page.change({ cursor, stroke: { cells: [cursor], brush, pointer: event.pointerId } });
}

/** @param {PointerEvent} event */
function goOn(event) {
  if (isMoving()) dragMap(event);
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
  reveal(cursor, rowsOnShow());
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

  const heat = heatOf(verdictOnShow()?.results ?? []);
  const outlines = faults.map(({ row, column, warning }) => ({ row, column, colour: warning ? "--gold" : "--red" }));
  if (byKeyboard) outlines.push({ ...cursor, colour: "--white" });
  paintMap(canvas(), sheet, { rows, dots: drawZoom(rows), heat, outlines });
}
