import { replayPage } from "../addresses.js";
import { request } from "../api.js";
import { element } from "../dom.js";

/** @typedef {{match: string, name: string, score: number, level: number, phase: string, created: string}} Score */

/** @param {Score} entry */
function rowOf({ match, name, score, level, phase, created }) {
  const player = name || "Anonymous";
  const day = new Date(created).toLocaleDateString([], { day: "numeric", month: "short" });
  const details = `${phase === "won" ? "Won" : `Level ${level}`} · ${day}`;
  const replay = { href: replayPage("pacman", match), "aria-label": `Replay of ${player}'s ${score}` };
  return element(
    "li",
    {},
    element("p", {}, element("bdi", {}, player), element("small", {}, details)),
    element("b", {}, String(score)),
    element("a", replay, "Replay"),
  );
}

/**
 * Builds the high scores of one config, which fill in when the server answers.
 * @param {string} title
 * @param {string} config
 * @param {{hideIfEmpty?: boolean}} [options]
 */
export function scoreTable(title, config, { hideIfEmpty = false } = {}) {
  const table = element("div", { class: "score-table" }, element("h3", {}, title));
  const note = (/** @type {string} */ text) => element("p", { class: "note" }, text);
  table.hidden = hideIfEmpty;
  request(`api/scores?${new URLSearchParams({ config })}`).then(
    ({ scores }) => {
      table.append(scores.length > 0 ? element("ol", {}, ...scores.map(rowOf)) : note("No scores yet."));
      table.hidden = hideIfEmpty && scores.length === 0;
    },
    (error) => table.append(note(error.message)),
  );
  return table;
}
