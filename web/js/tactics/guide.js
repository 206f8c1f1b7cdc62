// Draws an action on the table, for a hint or a lesson.

import { view } from "../dom.js";
import { TILES } from "./board.js";
import { onScreen } from "./orientation.js";
import { placeOf } from "./units.js";

/**
 * Returns the marks on the board for some actions.
 * @param {string[]} actions one action, or a walk and the attack after it, or none
 */
export function guideMarks(actions) {
  const [verb, from] = actions[0]?.split(" ") ?? [];
  const to = actions.at(-1)?.split(" ").at(-1) ?? "";
  const start = TILES.get(from);
  const end = TILES.get(to);
  if (!end) return [];
  const target = view("div", { class: "guide-target", "data-on": to, style: placeOf(end) });
  if (!start || (verb !== "move" && verb !== "attack")) return [target];
  const [right, down] = onScreen(end.tilex - start.tilex, end.tiley - start.tiley);
  const style = { ...placeOf(start), "--length": Math.hypot(right, down), rotate: `${Math.atan2(down, right)}rad` };
  return [target, view("div", { class: "guide-arrow", "data-on": from, style })];
}

/**
 * Returns the id of the button that some actions start with, if any.
 * @param {string[]} actions
 */
export function guidedButton(actions) {
  const [verb, slot] = actions[0]?.split(" ") ?? [];
  if (verb === "end") return "end-turn";
  return verb === "play" ? `card-${slot}` : "";
}

/**
 * Puts an action into words, for those who cannot see the marks.
 * @param {string} action
 */
export function describeAction(action) {
  const [verb, first, second] = action.split(" ");
  if (verb === "move") return `Move from ${first} to ${second}.`;
  if (verb === "attack") return `Attack from ${first} to ${second}.`;
  if (verb === "play") return `Play card ${first} on ${second}.`;
  return verb === "place" ? `Choose ${first}.` : "Press End Turn.";
}
