// What the lobby shows of earlier games: Pac-Man's high scores, and the way back to a match that is waiting.

/** @import { Listed } from "./my-matches.js" */
/** @import { Maze } from "../pacman/types.js" */
import { enterMatch } from "../api.js";
import { byId, element } from "../dom.js";
import { seatsIn } from "../seats.js";
import { keepFresh, loadMyMatches, outcomeOf, shortTime, titleOf } from "./my-matches.js";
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

/** @param {Listed} [match] the newest that has not ended */
function offerToResume(match) {
  byId("resume").replaceChildren();
  if (!match) return;
  const mine = seatsIn(match.id);
  const words = [`Continue ${match.game === "pacman" ? "Pac-Man" : "Tactics"}`, outcomeOf(match, mine)];
  const button = element("button", { type: "button", class: "button" }, words.filter(Boolean).join(" · "));
  button.addEventListener("click", () => enterMatch(mine[0]));
  byId("resume").append(button);
}

async function refresh() {
  const matches = await loadMyMatches().catch(() => []); // the lobby does without them
  offerToResume(matches.find((match) => !match.result && !match.options?.bot));
  // Oldest first, so that a config is named for the day it was first played.
  for (const { config, created, options } of matches.reverse()) {
    if (!config || played.has(config)) continue;
    played.set(config, titleOf(offered.get(config) ?? options?.title ?? `your maze of ${shortTime(created)}`));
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
  keepFresh(refresh);
}
