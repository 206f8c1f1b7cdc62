// Asking the server what is wrong with a draft, and saying so.

/** @import { Draft } from "./draft.js" */
/** @import { Fault } from "./map-canvas.js" */
import { request } from "../api.js";
import { byId, element } from "../dom.js";

/**
 * @typedef {{file: string, line: number, column: number, warning: boolean, whole?: boolean, message: string}} Problem
 * @typedef {{problems: Problem[], files: Record<string, string>, courseFiles?: Record<string, string>}} Checked
 */

/**
 * @param {Draft} draft
 * @returns {Promise<Checked>}
 */
export const check = (draft) => request("api/drafts/pacman/check", draft);

/** @param {number} index */
const mapName = (index) => (index === 0 ? "map.txt" : `map${index + 1}.txt`);

/**
 * A problem of the whole map is given its first cell, but is not about that cell.
 * @param {Problem} problem
 */
const isAtCell = ({ file, whole }) => file.endsWith(".txt") && !whole;

/**
 * Returns the problems that can be marked on one of a draft's maps.
 * @param {Problem[]} problems
 * @param {number} map
 * @returns {Fault[]}
 */
export const faultsOn = (problems, map) =>
  problems
    .filter((problem) => problem.file === mapName(map) && isAtCell(problem))
    .map((problem) => ({ ...problem, row: problem.line - 1, column: problem.column - 1 }));

/**
 * @param {Problem[]} problems
 * @param {Draft} draft
 */
export function listProblems(problems, draft) {
  const items = problems.map((problem) => {
    const level = draft.levels.findIndex(({ map }) => mapName(map) === problem.file);
    const place = [
      draft.maps.length > 1 && level >= 0 ? `Level ${level + 1}` : "",
      isAtCell(problem) ? `Row ${problem.line}, column ${problem.column}` : "",
    ];
    // The advice on which character to type is for those who edit the file, and a config counts its levels from 0.
    const message = problem.message
      .replace(/; mark .*/, "")
      .replace(/^levels\[(\d+)\]\./, (_, index) => `level ${Number(index) + 1}'s `);
    const text = [...place.filter(Boolean), message].join(": ");
    return element(
      "li",
      { class: problem.warning ? "warning" : "error" },
      text.charAt(0).toUpperCase() + text.slice(1),
    );
  });
  if (items.length === 0) items.push(element("li", { class: "sound" }, "No faults. It is ready to play."));
  byId("faults").replaceChildren(...items);
}
