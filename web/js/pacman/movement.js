// How Pac-Man moves. This is the one rule that the page repeats, so that a turn shows before the server has heard of it.
// A test holds it to pacman/pacman.go. Distances are in thousandths of a pixel, as they are there.

import { CELL } from "./types.js";

/** @typedef {{x: number, y: number, facing: string, wanted: string}} Mover */
/** @typedef {Pick<import("./types.js").Scenery, "exits" | "width" | "height">} Lanes */

export const PIXEL = 1000;
const CELL_SIZE = CELL * PIXEL;

/** In the order of their bits in a cell's exits. */
const DIRECTIONS = ["up", "left", "down", "right"];

/** @type {Record<string, [number, number]>} */
export const STEPS = { up: [0, -1], left: [-1, 0], down: [0, 1], right: [1, 0] };

/** @param {string} direction */
export const reverseOf = (direction) => DIRECTIONS[(DIRECTIONS.indexOf(direction) + 2) % 4];

/**
 * Returns the number of the cell that holds a point, in reading order.
 * @param {{x: number, y: number}} point
 * @param {Lanes} lanes
 */
export const cellOf = ({ x, y }, { width }) => Math.floor(y / CELL_SIZE) * (width / CELL) + Math.floor(x / CELL_SIZE);

/**
 * Returns how far a mover has to go to the next centre, which is 0 if it is on one.
 * @param {Mover} mover
 */
export function toCentre({ x, y, facing }) {
  const [across, down] = STEPS[facing];
  const pastCentre = ((across === 0 ? y : x) + CELL_SIZE / 2) % CELL_SIZE;
  return across + down < 0 ? pastCentre : (CELL_SIZE - pastCentre) % CELL_SIZE;
}

/**
 * Returns where Pac-Man is after a distance, and the cells that he has been in on the way.
 * @param {Mover} start
 * @param {number} distance
 * @param {Lanes} lanes
 */
export function advance(start, distance, lanes) {
  const width = lanes.width * PIXEL;
  const height = lanes.height * PIXEL;
  const mover = { ...start };
  /** @type {number[]} */
  const cells = [];
  if (toCentre(mover) > 0 && mover.wanted === reverseOf(mover.facing)) mover.facing = mover.wanted;
  for (let left = distance; left > 0; ) {
    if (toCentre(mover) === 0) {
      const ways = Number.parseInt(lanes.exits[cellOf(mover, lanes)], 16);
      const way = [mover.wanted, mover.facing].find((direction) => ways & (1 << DIRECTIONS.indexOf(direction)));
      if (!way) break;
      mover.facing = way;
    }
    const length = Math.min(left, toCentre(mover) || CELL_SIZE);
    const [across, down] = STEPS[mover.facing];
    mover.x = (mover.x + across * length + width) % width;
    mover.y = (mover.y + down * length + height) % height;
    cells.push(cellOf(mover, lanes));
    left -= length;
  }
  return { mover, cells };
}
