// Having bots of different skill try a level.

/** @import { Cell } from "./draft.js" */
import { request } from "../api.js";
import { view } from "../dom.js";
import { withLevels } from "./draft.js";
import { soundFiles } from "./publish.js";
import { draftOnShow, levelOnShow, page } from "./state.js";

/**
 * @typedef {{games: number, cleared: number, deaths: [line: number, column: number, count: number][]}} Result
 * @typedef {{of: string, results: Result[]}} Verdict `of` is the level that was tried, as JSON
 * @typedef {Cell & {share: number}} Heat how deadly a cell is, beside the deadliest
 */

const PLAYERS = [
  { id: "beginner", name: "Beginner", about: "ignores the ghosts" },
  { id: "regular", name: "Regular", about: "dodges at the last moment" },
  { id: "expert", name: "Expert", about: "plans every escape" },
];

const levelAlone = () => withLevels({ ...draftOnShow(), title: "" }, [draftOnShow().levels[levelOnShow()]]);

/** A verdict on an earlier drawing is never shown. */
export function verdictOnShow() {
  const { verdict } = page.state;
  return verdict && verdict.of === JSON.stringify(levelAlone()) ? verdict : undefined;
}

/**
 * Returns how deadly each cell is. Every player counts alike, however many games it had time for.
 * @param {Result[]} verdicts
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

/** Has each player in turn try the level on show. */
export async function judge() {
  const level = levelAlone();
  await soundFiles(level);
  /** @type {Verdict} */
  let verdict = { of: JSON.stringify(level), results: [] };
  page.change({ verdict });
  try {
    for (const { id } of PLAYERS) {
      const result = await request(`api/drafts/pacman/verdict?player=${id}`, level);
      if (verdictOnShow() !== verdict) break;
      verdict = { ...verdict, results: [...verdict.results, result] };
      page.change({ verdict });
    }
  } finally {
    const wasCutShort = page.state.verdict === verdict && verdict.results.length < PLAYERS.length;
    if (wasCutShort) page.change({ verdict: undefined });
  }
}

/** @param {Verdict} verdict */
export function verdictView({ results }) {
  const rows = results.map(({ games, cleared }, i) =>
    view(
      "p",
      { "data-player": PLAYERS[i].id },
      view("b", {}, games > 0 ? `${cleared} of ${games}` : "too slow to tell"),
      `${PLAYERS[i].name}: `,
      view("span", { class: "note" }, PLAYERS[i].about),
      view("meter", { max: games, value: cleared, "aria-hidden": true }),
    ),
  );
  const level = `level ${levelOnShow() + 1}`;
  const died = results.some(({ deaths }) => deaths.length > 0);
  const deaths = died ? "The redder a cell, the more died there." : "None of them ever died.";
  const isDone = results.length === PLAYERS.length;
  const note = isDone ? `Games in which each cleared ${level}. ${deaths}` : `The bots are playing ${level}…`;
  return [rows, view("p", { key: "note", class: "note" }, note)];
}
