// The review's graph: one seat's chance of winning, after each turn.

/** @import { ReviewRow } from "./types.js" */
import { view } from "../dom.js";

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * @param {ReviewRow[]} rows those that have been judged so far
 * @param {number} count how many turns there are
 * @param {number} seat
 */
export function graphOf(rows, count, seat) {
  if (rows.length === 0) return { parts: [], label: "The chance to win" };
  const forSeat = (/** @type {ReviewRow} */ row, /** @type {number} */ chance) =>
    row.seat === seat ? chance : 1 - chance;
  const chances = [forSeat(rows[0], rows[0].before), ...rows.map((row) => forSeat(row, row.after))];
  const line = chances.map((chance, i) => `${(100 * i) / count}% ${percent(1 - chance)}`).join(", ");
  const end = `${(100 * rows.length) / count}%`;
  const share = (/** @type {number} */ of, /** @type {string} */ edge) => {
    const style = { "clip-path": `polygon(0 ${edge}, ${line}, ${end} ${edge})` };
    return view("div", { class: "share", "data-seat": of, style });
  };
  const marks = rows.map((row, i) => {
    const style = { left: `${(100 * (i + 1)) / count}%`, top: percent(1 - chances[i + 1]) };
    return row.verdict && view("i", { "data-verdict": row.verdict, style });
  });
  const label = `The chance to win, turn by turn: ${chances.map(percent).join(", ")}`;
  return { parts: [share(seat, "100%"), share(3 - seat, "0"), marks], label };
}

/**
 * Returns how far along the graph the replay stands, from 0 to 1.
 * @param {number[]} starts the seq at which each turn starts, and last the replay's length
 * @param {number} seq
 */
export function cursorAt(starts, seq) {
  const turns = starts.length - 1;
  const begun = starts.findLastIndex((start) => start <= seq);
  const turn = Math.min(Math.max(begun, 0), turns - 1);
  const within = (seq - starts[turn]) / (starts[turn + 1] - starts[turn]);
  return (turn + within) / turns;
}
