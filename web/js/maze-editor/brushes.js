// What can be painted, and how each character looks in the editor.

/** @import { Sheet } from "../pacman/sheet.js" */
import { view } from "../dom.js";
import { contextOf, drawSprite } from "../pacman/sheet.js";
import { CELL } from "../pacman/types.js";
import { isWall } from "./draft.js";

/** @type {{character: string, name: string, key: string, sprite?: string}[]} */
export const BRUSHES = [
  { character: "#", name: "Wall", key: "w" },
  { character: "7", name: "Pellet", key: ".", sprite: "pellet" },
  { character: "0", name: "Floor", key: "f" },
  { character: "z", name: "Power", key: "z", sprite: "power-pellet" },
  { character: "p", name: "Pac-Man", key: "p", sprite: "pacman-left" },
  { character: "-", name: "Door", key: "d", sprite: "door" },
  { character: "g", name: "Ghost", key: "g", sprite: "ghost-left-0" },
  { character: "b", name: "Blinky", key: "b", sprite: "blinky-left-0" },
  { character: "s", name: "Pinky", key: "s", sprite: "pinky-left-0" },
  { character: "i", name: "Inky", key: "i", sprite: "inky-left-0" },
  { character: "c", name: "Clyde", key: "c", sprite: "clyde-left-0" },
];

/** @param {string} character */
export const brushOf = (character) =>
  BRUSHES.find((brush) => brush.character === (isWall(character) ? "#" : character));

/**
 * Draws a character in the cell that has its corner at a point.
 * @param {CanvasRenderingContext2D} context
 * @param {Sheet} sheet
 * @param {string} character
 * @param {number} x
 * @param {number} y
 */
export function drawCell(context, sheet, character, x, y) {
  context.fillStyle = isWall(character) ? "#2647e0" : "#14112a";
  context.fillRect(x + 0.4, y + 0.4, CELL - 0.8, CELL - 0.8);
  const sprite = brushOf(character)?.sprite;
  if (sprite) drawSprite(context, sheet, [sprite, x + CELL / 2, y + CELL / 2], CELL - 1);
}

/**
 * @param {Sheet} sheet
 * @param {string} chosen
 * @param {(character: string) => void} choose
 */
export const brushViews = (sheet, chosen, choose) =>
  BRUSHES.map(({ character, name, key }) => {
    const zoom = 4;
    const paintSample = (/** @type {HTMLCanvasElement} */ canvas) => {
      contextOf(canvas).scale(zoom, zoom);
      drawCell(contextOf(canvas), sheet, character, 0, 0);
    };
    const radio = { type: "radio", name: "brush", "data-brush": character, class: "visually-hidden" };
    return view(
      "label",
      {},
      view("input", { ...radio, checked: character === chosen, onchange: () => choose(character) }),
      view("canvas", { width: CELL * zoom, height: CELL * zoom, "aria-hidden": true, oncreate: paintSample }),
      name,
      view("kbd", { "aria-hidden": true }, key),
    );
  });
