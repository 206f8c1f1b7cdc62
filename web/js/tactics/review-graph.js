// The review's graph: one seat's chance of winning, after each turn.

/** @import { ReviewRow } from "./types.js" */
import { byId, element } from "../dom.js";

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * @param {ReviewRow[]} rows those that have been judged so far
 * @param {number} count how many turns there are
 * @param {number} seat
 */
export function drawGraph(rows, count, seat) {
  if (rows.length === 0) return;
  const forSeat = (/** @type {ReviewRow} */ row, /** @type {number} */ chance) =>
    row.seat === seat ? chance : 1 - chance;
  const chances = [forSeat(rows[0], rows[0].before), ...rows.map((row) => forSeat(row, row.after))];
  const line = chances.map((chance, i) => `${(100 * i) / count}% ${percent(1 - chance)}`).join(", ");
  const end = `${(100 * rows.length) / count}%`;
  const below = element("div", { class: "share", "data-seat": String(seat) });
  below.style.setProperty("clip-path", `polygon(0 100%, ${line}, ${end} 100%)`);
  const above = element("div", { class: "share", "data-seat": String(3 - seat) });
  above.style.setProperty("clip-path", `polygon(0 0, ${line}, ${end} 0)`);
  const marks = rows.flatMap((row, i) => {
    if (!row.verdict) return [];
    const mark = element("i", { "data-verdict": row.verdict });
    mark.style.setProperty("left", `${(100 * (i + 1)) / count}%`);
    mark.style.setProperty("top", percent(1 - chances[i + 1]));
    return [mark];
  });
  const graph = byId("review-graph");
  graph.replaceChildren(below, above, ...marks);
  graph.ariaLabel = `The chance to win, turn by turn: ${chances.map(percent).join(", ")}`;
}

/**
 * Puts the graph's cursor where the replay stands.
 * @param {number[]} starts the seq at which each turn starts, and last the replay's length
 * @param {number} seq
 */
export function moveGraphCursor(starts, seq) {
  const turns = starts.length - 1;
  const turn = Math.min(
    Math.max(
      starts.findLastIndex((start) => start <= seq),
      0,
    ),
    turns - 1,
  );
  const within = (seq - starts[turn]) / (starts[turn + 1] - starts[turn]);
  byId("review-graph").style.setProperty("--cursor", String((turn + within) / turns));
}
