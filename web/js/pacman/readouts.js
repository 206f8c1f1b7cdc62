// The words around the maze.

/** @import { Overlay, Thoughts } from "./types.js" */
import { byId, element, setText } from "../dom.js";
import { FRAME_MS } from "./types.js";

/** The score to beat, or undefined where there is none to show. */
let best = /** @type {number | undefined} */ (undefined);
let scoreCounts = false;

/** @param {Overlay} overlay */
export function showStanding({ spoken, banner, level, levels, score }) {
  setText(byId("standing"), spoken);
  setText(byId("banner"), banner);
  setText(byId("level"), `Level ${level}/${levels}`);
  if (best !== undefined) setText(byId("best"), `Best ${Math.max(best, scoreCounts ? score : 0)}`);
}

/**
 * @param {number} score the best on this maze
 * @param {boolean} counts whether the present game can beat it
 */
export function setBest(score, counts) {
  best = score;
  scoreCounts = counts;
  setText(byId("best"), `Best ${score}`);
}

/** @param {Thoughts} [thoughts] */
export function showMode(thoughts) {
  const seconds = Math.ceil(((thoughts?.framesLeft ?? 0) * FRAME_MS) / 1000);
  setText(byId("mode"), thoughts ? `${thoughts.mode.toUpperCase()} ${seconds}s` : "");
}

/**
 * @param {string} text shown over the maze; "" hides the notice
 * @param {string} [detail] shown smaller, below it
 */
export function showNotice(text, detail = "") {
  byId("curtain").replaceChildren(text, detail ? element("small", {}, detail) : "");
  byId("curtain").hidden = text === "";
}

/** @param {string} reason the server's, if it gave one */
export function showLost(reason) {
  showNotice("RECONNECTING", reason || "The connection is lost.");
}
