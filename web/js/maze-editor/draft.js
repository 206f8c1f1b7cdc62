// A maze that is being drawn. Every change returns a new draft, which is what makes undoing simple.

/**
 * @typedef {{chase: number, scatter: number, frightened: number}} ByMode
 * @typedef {{map: number, pacmanSpeed: number, ghostSpeed: ByMode, modeLengths: ByMode}} Level
 * @typedef {{title?: string, lives: number, levels: Level[], maps: string[][]}} Draft as the server takes it
 * @typedef {{row: number, column: number}} Cell counted from 0
 */

export const WALL = "#";
export const FLOOR = "0";
export const PELLET = "7";
const PACMAN = "p";
/** The mirror copies scenery, and leaves the actors alone. */
const ACTORS = "pgbsic";
const COURSE_WALLS = /[1-6]/g;

/** The most columns or rows. */
export const MOST_SIZE = 64;
export const MOST_LEVELS = 1000;
/** A border, and one cell inside it. */
export const LEAST_SIZE = 3;
/** A map in the course's own format has this size, with these empty rows above and below. */
const COURSE = { columns: 28, rows: 36, above: 3, below: 2 };

/** @returns {Draft} a ring of walls with nothing in it */
export function blankDraft(columns = 15, rows = 11) {
  const inner = WALL + FLOOR.repeat(columns - 2) + WALL;
  const map = [WALL.repeat(columns), ...Array(rows - 2).fill(inner), WALL.repeat(columns)];
  const ghostSpeed = { chase: 2, scatter: 1.8, frightened: 1.2 };
  const modeLengths = { chase: 16, scatter: 7, frightened: 7 };
  return { lives: 3, levels: [{ map: 0, pacmanSpeed: 3, ghostSpeed, modeLengths }], maps: [map] };
}

/** @returns {Draft} what a newcomer finds in the editor */
export const firstDraft = () => ({
  ...blankDraft(),
  maps: [
    [
      "###############",
      "#z77777#77777z#",
      "#7#7##7#7##7#7#",
      "#7#777777777#7#",
      "#7#7#7#-#7#7#7#",
      "#777#7#g#7#777#",
      "#7###7###7###7#",
      "#777777p777777#",
      "#7##7#####7##7#",
      "#7777777777777#",
      "###############",
    ],
  ],
});

/**
 * Reports whether something that was saved is fit to edit.
 * @param {any} draft
 */
export const isDraft = (draft) =>
  Array.isArray(draft?.maps) &&
  draft.maps.every(
    (/** @type {any} */ rows) => rows?.length > 0 && rows.every?.((/** @type {any} */ row) => typeof row === "string"),
  ) &&
  draft.levels?.length > 0 &&
  draft.levels.every?.((/** @type {any} */ level) => draft.maps[level?.map] && level.ghostSpeed && level.modeLengths);

/** @param {string} character */
export const isWall = (character) => /[1-6#]/.test(character);

/**
 * Returns a map with a character painted on a cell.
 * @param {string[]} rows
 * @param {Cell} cell
 * @param {string} character
 * @param {boolean} mirrored
 */
export function paint(rows, { row, column }, character, mirrored) {
  const cleared = character === PACMAN ? rows.map((text) => text.replaceAll(PACMAN, FLOOR)) : rows;
  const cells = [...cleared[row]];
  const opposite = cells.length - 1 - column;
  const reflects = mirrored && !ACTORS.includes(character) && !ACTORS.includes(cells[opposite]);
  const columns = reflects ? [column, opposite] : [column];
  const changesWalls = columns.some((at) => isWall(cells[at]) !== isWall(character));
  for (const at of columns) if (!isWall(character) || !isWall(cells[at])) cells[at] = character;
  const painted = cleared.with(row, cells.join(""));
  // The course's digits have fixed shapes, which would no longer meet. A # finds its own.
  return changesWalls ? painted.map((text) => text.replace(COURSE_WALLS, WALL)) : painted;
}

/**
 * Returns the cells on a straight line, so that a quick stroke leaves no gaps.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function cellsBetween(from, to) {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.column - from.column), 1);
  return Array.from({ length: steps }, (_, step) => ({
    row: Math.round(from.row + ((to.row - from.row) * (step + 1)) / steps),
    column: Math.round(from.column + ((to.column - from.column) * (step + 1)) / steps),
  }));
}

/**
 * Returns a map with a pellet on all the floor that joins Pac-Man's, or on all of it if he has yet to be placed.
 * @param {string[]} rows
 */
export function fillWithPellets(rows) {
  const start = rows.findIndex((text) => text.includes(PACMAN));
  if (start < 0) return rows.map((text) => text.replaceAll(FLOOR, PELLET));
  const cells = rows.map((text) => [...text]);
  const seen = new Set();
  const toVisit = [[start, rows[start].indexOf(PACMAN)]];
  for (const [row, column] of toVisit) {
    const character = cells[row]?.[column];
    if (!character || isWall(character) || character === "-" || seen.has(`${row} ${column}`)) continue;
    seen.add(`${row} ${column}`);
    if (character === FLOOR) cells[row][column] = PELLET;
    toVisit.push([row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]);
  }
  return cells.map((line) => line.join(""));
}

/**
 * Returns a map of another size. Its right and bottom borders move, and what comes in behind them is floor.
 * @param {string[]} rows
 * @param {{columns?: number, rows?: number}} size
 */
export function resize(rows, size) {
  const maze = withoutMargins(rows).map((text) => text.replace(COURSE_WALLS, WALL));
  const columns = size.columns ?? maze[0].length;
  const count = size.rows ?? maze.length;
  const widened = maze.map((text, row) => {
    const filling = row === 0 || row === maze.length - 1 ? WALL : FLOOR;
    const start = text.slice(0, -1).padEnd(columns - 1, filling);
    return start.slice(0, columns - 1) + text.slice(-1);
  });
  const emptyRow = WALL + FLOOR.repeat(Math.max(columns - 2, 0)) + WALL;
  const above = [...widened.slice(0, -1), ...Array(count).fill(emptyRow.slice(0, columns))];
  return [...above.slice(0, count - 1), ...widened.slice(-1)];
}

/**
 * Returns only the maze of a map in the course's format. A map of that size with anything in its margins is all maze.
 * @param {string[]} rows
 */
export function withoutMargins(rows) {
  const margins = [...rows.slice(0, COURSE.above), ...rows.slice(-COURSE.below)];
  const hasMargins = rows.length === COURSE.rows && margins.every((text) => text === FLOOR.repeat(COURSE.columns));
  return hasMargins ? rows.slice(COURSE.above, -COURSE.below) : rows;
}

/**
 * Returns a draft with other levels, and only the maps that they use. The first level's comes first.
 * @param {Draft} draft
 * @param {Level[]} levels
 * @returns {Draft}
 */
export function withLevels(draft, levels) {
  const used = [...new Set(levels.map((level) => level.map))];
  const renumbered = levels.map((level) => ({ ...level, map: used.indexOf(level.map) }));
  return { ...draft, levels: renumbered, maps: used.map((index) => draft.maps[index]) };
}

/**
 * Gives a level a copy of its map, or has it share the map of another level.
 * @param {Draft} draft
 * @param {number} index the level's
 * @param {boolean} own
 */
export function withOwnMap(draft, index, own) {
  const level = draft.levels[index];
  const neighbour = draft.levels[index - 1] ?? draft.levels[index + 1] ?? level;
  const maps = [...draft.maps, draft.maps[level.map]];
  const map = own ? maps.length - 1 : neighbour.map;
  return withLevels({ ...draft, maps }, draft.levels.with(index, { ...level, map }));
}
