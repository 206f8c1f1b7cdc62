// The lobby's lists: this browser's matches, and Pac-Man's high scores.

/** @import { Maze } from "../pacman/types.js" */
import { byId } from "../dom.js";
import { shortTime, showMyMatches, titleOf } from "./my-matches.js";
import { scoreTable } from "./scores.js";

/** @type {Map<string, string>} the names of the mazes on offer, by config */
let offered = new Map();
/** @type {Map<string, string>} the titles of the configs that this browser has played */
const played = new Map();
/** @type {Maze | undefined} */
let chosen;

function showScores() {
  const others = [...played].filter(([config]) => config !== chosen?.config);
  byId("scores").replaceChildren(
    ...(chosen ? [scoreTable(titleOf(chosen.name), chosen.config)] : []),
    ...others.map(([config, title]) => scoreTable(title, config, { hideIfEmpty: true })),
  );
}

async function refresh() {
  try {
    const matches = await showMyMatches(offered);
    // Oldest first, so that a config is named for the day it was first played.
    for (const { config, created, options } of matches.reverse()) {
      if (!config || played.has(config)) continue;
      played.set(config, titleOf(offered.get(config) ?? options?.title ?? `your maze of ${shortTime(created)}`));
    }
  } catch (error) {
    byId("matches-note").textContent = /** @type {Error} */ (error).message;
  }
  showScores();
}

/** @param {Maze} maze */
export function showScoresOf(maze) {
  chosen = maze;
  showScores();
}

/** @param {Maze[]} mazes those on offer, the default first */
export function showRecords(mazes) {
  offered = new Map(mazes.map(({ config, name }) => [config, name]));
  chosen = mazes[0];
  refresh();
  // Back brings the page out of the browser's cache as it was before the match.
  addEventListener("pageshow", (event) => {
    if (event.persisted) refresh();
  });
  addEventListener("storage", (event) => {
    if (event.key === "gamehall-seats") refresh();
  });
}
