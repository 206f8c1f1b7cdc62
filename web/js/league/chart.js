// Rating over time, as lines.

/** @import { Point } from "./types.js" */
import { view } from "../dom.js";

const COLOURS = ["gold", "blue", "green", "red", "violet", "text"];

/**
 * Returns where a value lies between the least and the greatest of some, from 0 to 100.
 * @param {number[]} values
 */
export function scaleOf(values) {
  const least = Math.min(...values);
  const span = Math.max(...values) - least;
  return (/** @type {number} */ value) => (span === 0 ? 50 : (100 * (value - least)) / span);
}

/** @param {number} time */
const clockOf = (time) => new Date(time).toLocaleString([], { weekday: "short", hour: "2-digit", minute: "2-digit" });

/**
 * Returns the parts of a chart. Each line holds its last rating up to the chart's end.
 * @param {{name: string, history?: Point[] | null}[]} bots
 */
export function chartOf(bots) {
  const lines = bots.flatMap(({ name, history }) => (history?.length ? [{ name, history }] : []));
  if (lines.length === 0) return [view("p", { class: "note" }, "No rating has changed yet.")];
  const points = lines.flatMap(({ history }) => history);
  // A class plays in bursts, days apart. Spacing the moments evenly keeps a burst readable.
  const times = [...new Set(points.map(({ time }) => Date.parse(time)))].sort((a, b) => a - b);
  const steps = new Map(times.map((time, i) => [time, (100 * i) / times.length]));
  const ratings = points.map(({ rating }) => rating);
  const height = scaleOf(ratings);

  const styleOf = (/** @type {number} */ i) => ({ color: `var(--${COLOURS[i % COLOURS.length]})` });
  const polylines = lines.map(({ history }, i) => {
    const corners = history.map(({ time, rating }) => `${steps.get(Date.parse(time))},${100 - height(rating)}`);
    const end = `100,${100 - height(history[history.length - 1].rating)}`;
    return view("polyline", { points: `${corners.join(" ")} ${end}`, stroke: "currentColor", style: styleOf(i) });
  });
  const frame = { viewBox: "0 -4 100 108", preserveAspectRatio: "none", "aria-hidden": true };
  const drawing = view("svg", frame, polylines.toReversed()); // the best is on top
  const key = view(
    "ul",
    { class: "key" },
    lines.map(({ name }, i) => view("li", { style: styleOf(i) }, name)),
  );
  const ends = (/** @type {string} */ name, /** @type {(string | number)[]} */ both) =>
    view("p", { class: name }, ...both.map((end) => view("span", {}, String(end))));
  return [
    ends("ratings", [Math.max(...ratings), Math.min(...ratings)]),
    drawing,
    ends("times", [clockOf(times[0]), clockOf(times[times.length - 1])]),
    key,
  ];
}
