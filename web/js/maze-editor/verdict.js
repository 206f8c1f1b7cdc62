// Having bots of different skill try a level.

/** @import { Draft } from "./draft.js" */
/** @import { Heat } from "./map-canvas.js" */
import { request } from "../api.js";
import { byId, element } from "../dom.js";
import { withLevels } from "./draft.js";

const PLAYERS = [
  { id: "beginner", name: "Beginner", about: "ignores the ghosts" },
  { id: "regular", name: "Regular", about: "dodges at the last moment" },
  { id: "expert", name: "Expert", about: "plans every escape" },
];

/** Counts the verdicts, so that one on an earlier drawing is never shown. */
let latest = 0;

export function clearVerdict() {
  latest++;
  byId("verdict").replaceChildren();
}

/**
 * Returns how deadly each cell is. Every player counts alike, however many games it had time for.
 * @param {{games: number, deaths: [line: number, column: number, count: number][]}[]} verdicts
 * @returns {Heat[]}
 */
export function heatOf(verdicts) {
  /** @type {Map<string, Heat>} */
  const cells = new Map();
  for (const { games, deaths } of verdicts) {
    for (const [line, column, count] of deaths) {
      const share = (cells.get(`${line} ${column}`)?.share ?? 0) + count / games;
      cells.set(`${line} ${column}`, { row: line - 1, column: column - 1, share });
    }
  }
  const most = Math.max(...[...cells.values()].map(({ share }) => share));
  return [...cells.values()].map((cell) => ({ ...cell, share: cell.share / most }));
}

/**
 * Fills in the verdict on one level, a player at a time.
 * @param {Draft} draft
 * @param {number} index the level's
 * @param {(heat: Heat[]) => void} showHeat
 */
export async function judge(draft, index, showHeat) {
  clearVerdict();
  const thisOne = latest;
  const level = withLevels(draft, [draft.levels[index]]);
  const verdicts = [];
  const note = element("p", { class: "note" }, `The bots are playing level ${index + 1}…`);
  byId("verdict").append(note);
  for (const { id, name, about } of PLAYERS) {
    const verdict = await request(`api/drafts/pacman/verdict?player=${id}`, level);
    if (thisOne !== latest) return;
    verdicts.push(verdict);
    const { games, cleared } = verdict;
    const result = element("b", {}, games > 0 ? `${cleared} of ${games}` : "too slow to tell");
    const meter = element("meter", { max: String(games), value: String(cleared), "aria-hidden": "true" });
    note.before(
      element("p", { "data-player": id }, result, `${name}: `, element("span", { class: "note" }, about), meter),
    );
    showHeat(heatOf(verdicts));
  }
  const died = verdicts.some(({ deaths }) => deaths.length > 0);
  note.textContent = `Games in which each cleared level ${index + 1}. ${died ? "The redder a cell, the more died there." : "None of them ever died."}`;
}
