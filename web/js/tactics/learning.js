// Starting lessons and puzzles, and keeping which of them the player has done.

import { loadPreference } from "../preferences.js";
import { startMatch } from "../starting.js";
import { things } from "../things/things.js";

/** @param {string} id */
export const finishLesson = (id) => things.put({ kind: "lesson", id, data: true });

/** @param {number} number */
export const solvePuzzle = (number) => things.put({ kind: "puzzle", id: String(number), data: true });

/**
 * @param {Record<string, unknown>} start the fields of POST /api/matches that name a position
 * @param {{listed?: boolean}} [manner]
 */
export const startFrom = (start, manner) =>
  startMatch({ game: "tactics", name: loadPreference("name"), ...start }, manner);

/**
 * Returns the number of a day's puzzle, which is its date, such as 20260131.
 * @param {Date} day
 */
export const puzzleOf = (day) => day.getFullYear() * 10_000 + (day.getMonth() + 1) * 100 + day.getDate();

/** Returns a number that is no day's. */
export const anyPuzzle = () => 1 + Math.floor(Math.random() * 999_999);
