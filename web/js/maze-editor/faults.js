// What the server finds wrong with a draft, in the editor's own words.

/** @import { Problem } from "../messages.js" */
/** @import { Cell, Draft } from "./draft.js" */
import { request } from "../api.js";
import { capitalised } from "../parts.js";

/**
 * @typedef {{problems: Problem[], files: Record<string, string>, courseFiles?: Record<string, string>}} Checked
 * @typedef {Cell & {warning: boolean, message: string}} Fault
 */

/**
 * @param {string} draft as JSON
 * @returns {Promise<Checked>}
 */
export const checkDraft = (draft) => request("api/drafts/pacman/check", new Blob([draft]));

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

/** @type {Record<string, (mode: string) => string>} what the settings call each key of a config */
const SETTINGS = {
  numLives: () => "lives",
  map: () => "its map",
  pacmanSpeed: () => "Pac-Man's speed",
  ghostSpeed: (mode) => `the ghosts' ${mode} speed`,
  modeLengths: (mode) => (mode ? `the seconds in ${mode} mode` : "it"),
};

/**
 * @param {Problem} problem
 * @param {Draft} draft
 */
export function wordsFor(problem, draft) {
  const { key = "", file, line, column } = problem;
  const [, inLevel, setting, mode = ""] = key.match(/^(?:levels\[(\d+)\]\.)?(\w+)\.?(\w+)?$/) ?? [];
  const withItsMap = draft.maps.length > 1 ? draft.levels.findIndex(({ map }) => mapName(map) === file) : -1;
  const level = inLevel ? Number(inLevel) : withItsMap;
  const named = key ? problem.message.replace(key, SETTINGS[setting]?.(mode) ?? key) : problem.message;
  const parts = [
    level >= 0 && `Level ${level + 1}`,
    isAtCell(problem) && `Row ${line}, column ${column}`,
    named.replace(/; mark .*| \(-\)$/, ""), // which character to type is advice for those who edit the file
  ];
  return capitalised(parts.filter(Boolean).join(": "));
}
