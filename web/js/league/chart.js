// Rating over time, as lines.

/** @import { Point } from "./types.js" */
import { element } from "../dom.js";

const COLOURS = ["#f2c14e", "#62b4ff", "#7df0a6", "#ff7078", "#d9a0ff", "#f4eedf"];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const built = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) built.setAttribute(name, String(value));
  built.append(...children);
  return built;
}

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
  if (lines.length === 0) return [element("p", { class: "note" }, "No rating has changed yet.")];
  const points = lines.flatMap(({ history }) => history);
  // A class plays in bursts, days apart. Spacing the moments evenly keeps a burst readable.
  const times = [...new Set(points.map(({ time }) => Date.parse(time)))].sort((a, b) => a - b);
  const steps = new Map(times.map((time, i) => [time, (100 * i) / times.length]));
  const ratings = points.map(({ rating }) => rating);
  const height = scaleOf(ratings);

  const drawing = shape("svg", { viewBox: "0 -4 100 108", preserveAspectRatio: "none", "aria-hidden": "true" });
  const key = element("ul", { class: "key" });
  lines.forEach(({ name, history }, i) => {
    const corners = history.map(({ time, rating }) => `${steps.get(Date.parse(time))},${100 - height(rating)}`);
    const last = history[history.length - 1].rating;
    const colour = COLOURS[i % COLOURS.length];
    drawing.prepend(shape("polyline", { points: `${corners.join(" ")} 100,${100 - height(last)}`, stroke: colour }));
    const entry = element("li", {}, name);
    entry.style.color = colour;
    key.append(entry);
  });
  const ends = (/** @type {string} */ name, /** @type {(string | number)[]} */ both) =>
    element("p", { class: name }, ...both.map((end) => element("span", {}, String(end))));
  return [
    ends("ratings", [Math.max(...ratings), Math.min(...ratings)]),
    drawing,
    ends("times", [clockOf(times[0]), clockOf(times[times.length - 1])]),
    key,
  ];
}
