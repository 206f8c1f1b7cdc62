// The animations. The state is always already as they will leave it.

import { build, byId } from "../dom.js";
import { picture } from "../parts.js";
import { checked } from "./screen.js";
import { placed } from "./table.js";

/** @import { Tile } from "./screen.js" */

const STEP_MS = 200;
const MOTION_MS = 300;
const EFFECT_MS = 400;
const USUAL_FPS = 12;

/**
 * Our drawings are stills, so each motion moves the whole figure.
 * @type {Record<string, Keyframe[] | undefined>}
 */
const MOTIONS = {
  attack: [{}, { scale: 1.25, translate: "0 -12%" }, {}],
  hit: [{}, { filter: "brightness(2.6)", rotate: "-9deg" }, {}],
  channel: [{}, { filter: "brightness(1.7)", translate: "0 -14%" }, {}],
  death: [{}, { filter: "grayscale(1)", rotate: "-70deg", opacity: 0.5 }],
};

/** @param {number} [fps] */
export const frameMs = (fps) => 1000 / (fps || USUAL_FPS);

/**
 * @param {Element | null | undefined} target
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @param {FillMode} [fill]
 */
function animate(target, frames, duration, fill = "none") {
  const isReduced = matchMedia("(prefers-reduced-motion: reduce)").matches;
  target?.animate(frames, { duration: isReduced ? 0 : duration, fill });
}

/**
 * Returns the keyframe that shows something on one tile, though it is placed on another.
 * @param {Tile} shown
 * @param {Tile} place
 */
const shift = (shown, place) => ({
  translate: `${100 * (shown.tilex - place.tilex)}% ${100 * (shown.tiley - place.tiley)}%`,
});

/**
 * Walks a unit, and returns how many milliseconds that takes.
 * @param {number} id
 * @param {Tile} from
 * @param {Tile} to
 * @param {boolean} columnFirst
 */
export function walk(id, from, to, columnFirst) {
  const across = Math.abs(to.tilex - from.tilex);
  const down = Math.abs(to.tiley - from.tiley);
  const corner = columnFirst ? { ...from, tiley: to.tiley } : { ...from, tilex: to.tilex };
  const offset = (columnFirst ? down : across) / Math.max(across + down, 1);
  const duration = (across + down) * STEP_MS;
  const route = [shift(from, to), { ...shift(corner, to), offset }, shift(to, to)];
  animate(document.getElementById(`unit-${id}`), route, duration);
  return duration;
}

/**
 * @param {number} id
 * @param {string} motion
 */
export function perform(id, motion) {
  const body = document.getElementById(`unit-${id}`)?.querySelector(".body");
  animate(body, MOTIONS[motion] ?? [], MOTION_MS, motion === "death" ? "forwards" : "none");
}

/**
 * @param {{animationTextures: string[], fps?: number}} effect
 * @param {Tile} from
 * @param {Tile} to
 */
export function playEffect({ animationTextures: frames, fps }, from, to) {
  const wanted = picture(frames[0], "effect");
  const image = build({ ...wanted, attributes: { ...wanted.attributes, style: placed(checked(to)) } });
  byId("effects").append(image);
  const duration = Math.max(frames.length * frameMs(fps), EFFECT_MS);
  animate(image, [shift(from, to), shift(to, to)], duration);
  for (const [index, frame] of frames.entries())
    setTimeout(() => image.setAttribute("src", frame), index * frameMs(fps));
  setTimeout(() => image.remove(), duration);
}
