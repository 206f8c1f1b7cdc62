// Draws an action on the table, for a hint or a lesson.

import { byId, element } from "../dom.js";
import { tiles } from "./board.js";
import { onScreen } from "./orientation.js";
import { placeOn } from "./units.js";

/**
 * @param {string} className
 * @param {string} tile
 */
function markOn(className, tile) {
  const mark = element("div", { class: className, "data-on": tile });
  const position = tiles.get(tile)?.position;
  if (position) placeOn(mark, position);
  return mark;
}

/**
 * @param {string} from
 * @param {string} to
 */
function arrow(from, to) {
  const [start, end] = [from, to].map((name) => tiles.get(name)?.position ?? { tilex: 0, tiley: 0 });
  const [right, down] = onScreen(end.tilex - start.tilex, end.tiley - start.tiley);
  const mark = markOn("guide-arrow", from);
  mark.style.setProperty("--length", String(Math.hypot(right, down)));
  mark.style.setProperty("rotate", `${Math.atan2(down, right)}rad`);
  return mark;
}

/** @param {string[]} actions one action, or a walk and the attack after it, or none */
export function drawGuide(actions) {
  const [verb, source] = actions[0]?.split(" ") ?? [];
  const target = actions.at(-1)?.split(" ").at(-1) ?? "";
  const marks = tiles.has(target) ? [markOn("guide-target", target)] : [];
  if (verb === "move" || verb === "attack") marks.push(arrow(source, target));
  byId("guide").replaceChildren(...marks);
  const button = verb === "play" ? `card-${source}` : verb === "end" && "end-turn";
  for (const each of document.querySelectorAll(".slot, #end-turn")) each.classList.toggle("guided", each.id === button);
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
