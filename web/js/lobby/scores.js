import { replayPage } from "../addresses.js";
import { request } from "../api.js";
import { view } from "../dom.js";

/** @typedef {{match: string, name: string, score: number, level: number, phase: string, created: string}} Score */

/** @param {Score} entry */
function rowOf({ match, name, score, level, phase, created }) {
  const player = name || "Anonymous";
  const day = new Date(created).toLocaleDateString([], { day: "numeric", month: "short" });
  const details = `${phase === "won" ? "Won" : `Level ${level}`} · ${day}`;
  const replay = { href: replayPage("pacman", match), "aria-label": `Replay of ${player}'s ${score}` };
  return view(
    "li",
    {},
    view("p", {}, view("bdi", {}, player), view("small", {}, details)),
    view("b", {}, String(score)),
    view("a", replay, "Replay"),
  );
}

/** @typedef {{scores?: Score[], trouble?: string}} Scores it has neither until the server has answered */

/**
 * @param {string} config
 * @returns {Promise<Scores>}
 */
export const fetchScores = (config) =>
  request(`api/scores?${new URLSearchParams({ config })}`).catch((error) => ({ trouble: error.message }));

/**
 * @param {string} title
 * @param {Scores} [found]
 */
export function scoreTable(title, { scores, trouble } = {}) {
  const list = scores?.length ? view("ol", {}, scores.map(rowOf)) : undefined;
  const note = trouble ?? (scores && "No scores yet.");
  return view(
    "div",
    { class: "score-table" },
    view("h3", {}, title),
    list ?? (note && view("p", { class: "note" }, note)),
  );
}
