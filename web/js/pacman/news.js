/** @import { Frame, Item } from "./types.js" */

/**
 * What a player would want to see or hear of, between two frames.
 * @typedef {object} News
 * @property {boolean} died
 * @property {boolean} cleared a level, which may be the last
 * @property {boolean} won
 * @property {Item[]} eatenGhosts as they stood before
 */

/**
 * @param {Frame} before
 * @param {Frame} now
 * @returns {News}
 */
export function newsOf(before, now) {
  const won = Boolean(now.over) && !before.over && now.overlay.banner.includes("WIN");
  const justEaten = (/** @type {Item} */ [sprite], /** @type {number} */ i) =>
    sprite !== "eyes" && now.actors[i]?.[0] === "eyes";
  return {
    died: now.overlay.lives < before.overlay.lives,
    cleared: won || now.overlay.level > before.overlay.level,
    won,
    eatenGhosts: before.actors.filter(justEaten),
  };
}

/** @param {Frame} frame */
export const isFright = (frame) => frame.actors.some(([sprite]) => /^(frightened|flashing)/.test(sprite));
