/** @import { Card, Effect, Position } from "./types.js" */
import { byId, view } from "../dom.js";
import { largeCard } from "./card-face.js";
import { tileName } from "./match.js";
import { showBriefly, speed } from "./motion.js";
import { onScreen } from "./orientation.js";
import { offset, placeOf } from "./units.js";

const SPINNING = ["cast", "stun"];
const RISING = ["buff", "heal"];

/**
 * @param {Effect} effect
 * @param {object} style
 */
const pictureOf = (effect, style) => view("img", { src: effect.animationTextures[0], class: "effect", alt: "", style });

/**
 * @param {Effect} effect
 * @param {Position} tile
 */
export function playEffect(effect, tile) {
  const image = pictureOf(effect, placeOf(tile));
  const end = {
    rotate: SPINNING.includes(effect.name) ? "120deg" : "0deg",
    translate: offset(0, RISING.includes(effect.name) ? -0.4 : 0),
  };
  const frames = [
    { opacity: 0, scale: 0.3, easing: "ease-out" },
    { opacity: 1, scale: 1.15, offset: 0.25 },
    { opacity: 0.9, offset: 0.55 },
    { opacity: 0, scale: 1.4, ...end },
  ];
  showBriefly(byId("effects"), image, frames, effect.name === "damage" ? 380 : 650);
}

/**
 * @param {Effect} effect
 * @param {Position} from
 * @param {Position} to
 * @param {number} ms
 */
export function shoot(effect, from, to, ms) {
  const [right, down] = onScreen(to.tilex - from.tilex, to.tiley - from.tiley);
  const image = pictureOf(effect, { ...placeOf(to), rotate: `${Math.atan2(down, right)}rad` });
  const frames = [
    { opacity: 1, translate: offset(-right, -down) },
    { opacity: 1, translate: offset(0, 0) },
  ];
  // Unlike what has to be read, a shot keeps pace with the play, to land with its damage.
  showBriefly(byId("effects"), image, frames, ms / Math.sqrt(speed()));
}

/**
 * @param {string} text
 * @param {string} kind
 * @param {Position} tile
 */
export function floatText(text, kind, tile) {
  const layer = byId("effects");
  const earlier = layer.querySelectorAll(`[data-over="${tileName(tile)}"]`).length;
  const style = { ...placeOf(tile), "margin-top": `calc(${0.28 * Math.min(earlier, 2)} * var(--tile))` };
  const label = view("div", { class: "float", "data-kind": kind, "data-over": tileName(tile), style }, text);
  const frames = [
    { opacity: 0, scale: 0.5, translate: offset(0, 0) },
    { opacity: 1, scale: 1.25, translate: offset(0, -0.2), offset: 0.12 },
    { opacity: 1, scale: 1, translate: offset(0, -0.4), offset: 0.7 },
    { opacity: 0, scale: 1, translate: offset(0, -0.6) },
  ];
  showBriefly(layer, label, frames, 1100);
}

/**
 * @param {Card} card
 * @param {string} player
 */
export function showPlayedCard(card, player) {
  const frames = [
    { opacity: 0, translate: "3rem 0", easing: "ease-out" },
    { opacity: 1, translate: "0 0", offset: 0.08 },
    { opacity: 1, translate: "0 0", offset: 0.9 },
    { opacity: 0, translate: "0 0" },
  ];
  byId("played").replaceChildren();
  showBriefly(byId("played"), largeCard(card, `Played by ${player}`), frames, 2400);
}

export function announceYourTurn() {
  const frames = [
    { opacity: 0, scale: "1 0.2" },
    { opacity: 1, scale: "1 1", offset: 0.15 },
    { opacity: 1, scale: "1 1", offset: 0.7 },
    { opacity: 0, scale: "1 1" },
  ];
  showBriefly(byId("effects"), view("div", { class: "banner" }, "Your turn"), frames, 950);
}
