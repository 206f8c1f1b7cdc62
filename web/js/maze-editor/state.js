// The maze editor's state, and the changes that are made to the maze on show.

/** @import { Check } from "../checker.js" */
/** @import { Handout } from "../dialogs.js" */
/** @import { Thing } from "../messages.js" */
/** @import { Sheet } from "../pacman/sheet.js" */
/** @import { Saving } from "../things/syncing.js" */
/** @import { Cell, Draft } from "./draft.js" */
/** @import { Checked } from "./faults.js" */
/** @import { Verdict } from "./verdict.js" */
import { Page } from "../page.js";
import { History } from "../things/history.js";
import { things } from "../things/things.js";
import { firstDraft, paint, WALL } from "./draft.js";

/**
 * @typedef {object} State
 * @property {Thing[]} mazes
 * @property {string} id of the maze on show; with none, it is a newcomer's, which is kept once they change it
 * @property {number} level
 * @property {string} brush
 * @property {boolean} mirror
 * @property {number} zoom how many steps the map is enlarged from the size at which all of it shows
 * @property {boolean} moving whether dragging moves an enlarged map, and does not paint
 * @property {{columns: string, rows: string}} toGenerate the size, as it is typed
 * @property {Cell} cursor
 * @property {{cells: Cell[], brush: string, pointer: number}} [stroke] joins the maze when the pointer lifts
 * @property {Check<Checked>} check
 * @property {Verdict} [verdict]
 * @property {string} note
 * @property {Thing} [deleted] the maze that was deleted last
 * @property {Saving} [saving]
 * @property {Sheet} [sheet]
 * @property {Handout} [handout]
 */

/** @type {Page<State>} */
export const page = new Page(
  /** @type {State} */ ({
    mazes: [],
    id: "",
    level: 0,
    brush: WALL,
    mirror: true,
    zoom: 0,
    moving: false,
    toGenerate: { columns: "28", rows: "31" },
    cursor: { row: 1, column: 1 },
    check: {},
    note: "",
  }),
);

export const steps = new History(things);

export const mazeOnShow = () => page.state.mazes.find(({ id }) => id === page.state.id);

/** @returns {Draft} */
export const draftOnShow = () => mazeOnShow()?.data ?? firstDraft();

/** Another tab may have removed the level that was chosen. */
export const levelOnShow = () => Math.min(page.state.level, draftOnShow().levels.length - 1);

export const mapOnShow = () => draftOnShow().levels[levelOnShow()].map;

export const rowsOnShow = () => draftOnShow().maps[mapOnShow()];

/** @param {string} id */
export function showMaze(id) {
  history.replaceState(null, "", id ? `maze-editor?edit=${id}` : "maze-editor");
  page.change({ id, level: 0, stroke: undefined, note: "" });
}

/** @param {Draft} draft */
export const addMaze = (draft) => showMaze(things.add("maze", draft));

/**
 * @param {Draft} draft
 * @param {string} [step] as for {@link History.change}
 */
export function changeDraft(draft, step) {
  if (JSON.stringify(draft) === JSON.stringify(draftOnShow())) return;
  if (!mazeOnShow()) addMaze(firstDraft());
  steps.change({ kind: "maze", id: page.state.id }, draft, step);
  page.change({ note: "", deleted: undefined });
}

/** @param {string[]} rows */
export const changeMap = (rows) => changeDraft({ ...draftOnShow(), maps: draftOnShow().maps.with(mapOnShow(), rows) });

/**
 * Returns the map on show with some cells painted.
 * @param {{cells: Cell[], brush: string}} [stroke]
 */
export function painted({ cells, brush } = { cells: [], brush: "" }) {
  let rows = rowsOnShow();
  for (const cell of cells) {
    // Another tab may have made the map smaller in the middle of a stroke.
    if (rows[cell.row]?.[cell.column]) rows = paint(rows, cell, brush, page.state.mirror);
  }
  return rows;
}

/** @param {"past" | "future"} to */
export function travel(to) {
  const maze = mazeOnShow();
  if (maze) steps.go(maze, to);
}
