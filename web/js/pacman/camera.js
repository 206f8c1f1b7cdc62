// How much of a maze is on show. If all of a large one would be too small to play, a camera follows Pac-Man.

/** @import { Item, Overlay, Size, Stage } from "./types.js" */
import { BRIEF_SCREEN, CELL } from "./types.js";

/** A cell of fewer CSS pixels than this is hard to steer by. */
const LEAST_CELL = 10;
/** With more device pixels to a cell, the largest maze would be more than a tablet's canvas can hold. */
const MOST_DOTS = 48;
/** To be worth hiding some of the maze, the camera must make it this many times larger. */
const LEAST_GAIN = 1.2;

/**
 * @typedef {object} Shot
 * @property {number} dots the device pixels to a cell; being whole, they make every wall equally sharp
 * @property {boolean} canFollow
 * @property {boolean} follows
 */

/**
 * Chooses between the whole maze and a part of it, in which cells are as large as those of the brief's maze.
 * @param {Size} stage
 * @param {Size} box the room for it, in CSS pixels
 * @param {number} density the device pixels to one of those
 * @param {boolean} [wantsToFollow] the player's own choice, if they have made one
 * @returns {Shot}
 */
export function shotFor(stage, box, density, wantsToFollow) {
  const dotsToFit = (/** @type {Size} */ { width, height }) =>
    Math.max(Math.floor(CELL * density * Math.min(box.width / width, box.height / height)), 1);
  const whole = dotsToFit(stage);
  const close = Math.min(dotsToFit(BRIEF_SCREEN), MOST_DOTS);
  const canFollow = close >= whole * LEAST_GAIN;
  const follows = canFollow && (wantsToFollow ?? whole < LEAST_CELL * density);
  return { dots: follows ? close : whole, canFollow, follows };
}

/**
 * Returns the part of a stage that has an actor as near its middle as the stage's edges allow.
 * @param {Item} actor
 * @param {Size} size
 * @param {Stage} stage
 * @returns {Stage}
 */
export function viewAround([, x, y], { width, height }, stage) {
  return {
    x: Math.max(Math.min(x - width / 2, stage.x + stage.width - width), stage.x),
    y: Math.max(Math.min(y - height / 2, stage.y + stage.height - height), stage.y),
    width,
    height,
  };
}

/**
 * Moves the score, the banner and the lives from the edges of the stage to those of the part that is on show.
 * @param {Overlay} overlay
 * @param {Stage} stage
 * @param {Stage} view
 * @returns {Overlay}
 */
export function pinned(overlay, stage, view) {
  const leftMoved = view.x - stage.x;
  const topMoved = view.y - stage.y;
  const middleMoved = leftMoved + (view.width - stage.width) / 2;
  const bottomMoved = topMoved + view.height - stage.height;
  const labels = overlay.labels.map((label) => ({
    ...label,
    x: label.x + (label.text === overlay.banner ? middleMoved : leftMoved),
    y: label.y + (label.y < stage.y + stage.height / 2 ? topMoved : bottomMoved),
  }));
  return { ...overlay, labels, icons: overlay.icons.map(([sprite, x, y]) => [sprite, x + leftMoved, y + bottomMoved]) };
}
