// Starting lessons and puzzles, and remembering which lessons this browser has finished.

import { startMatch } from "../api.js";
import { loadPreference, savePreference } from "../preferences.js";

export const finishedLessons = () => loadPreference("lessons").split(" ");

/** @param {string} id */
export function finishLesson(id) {
  if (!finishedLessons().includes(id)) savePreference("lessons", `${loadPreference("lessons")} ${id}`);
}

/** @param {Record<string, unknown>} start the fields of POST /api/matches that name a position */
export const startFrom = (start) => startMatch({ game: "tactics", name: loadPreference("name"), ...start });

/**
 * Returns the number of a day's puzzle, which is its date, such as 20260131.
 * @param {Date} day
 */
export const puzzleOf = (day) => day.getFullYear() * 10_000 + (day.getMonth() + 1) * 100 + day.getDate();

/** Returns a number that is no day's. */
export const anyPuzzle = () => 1 + Math.floor(Math.random() * 999_999);
