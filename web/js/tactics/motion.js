import { build } from "../dom.js";
import { loadPreference, savePreference } from "../preferences.js";

const SPEEDS = [1, 2, 4];
const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {Set<Animation>} */
const running = new Set();
let currentSpeed = 1;
let skipping = false;

export const speed = () => currentSpeed;

/** Whether commands are being shown all at once. */
export const isSkipping = () => skipping;

/**
 * Sets a replay's speed, which is no preference for live games.
 * @param {number} times
 */
export function setSpeed(times) {
  currentSpeed = times;
}

export function restoreSpeed() {
  currentSpeed = SPEEDS.find((choice) => String(choice) === loadPreference("speed")) ?? 1;
}

export function cycleSpeed() {
  currentSpeed = SPEEDS[(SPEEDS.indexOf(currentSpeed) + 1) % SPEEDS.length];
  savePreference("speed", String(currentSpeed));
}

/**
 * Plays a motion. The element must already be in its final state, so that a motion can be cut short or left out.
 * @param {Element} target
 * @param {Keyframe[]} frames
 * @param {number} ms at normal speed
 * @param {KeyframeAnimationOptions} [options]
 */
export function animate(target, frames, ms, options = {}) {
  if (skipping || prefersStillness()) return;
  const animation = target.animate(frames, { duration: ms / currentSpeed, easing: "ease-in-out", ...options });
  running.add(animation);
  animation.oncancel = () => running.delete(animation);
  animation.onfinish = animation.oncancel;
}

/**
 * Shows an element for a moment. With reduced motion it only fades.
 * @param {Element} parent
 * @param {import("../dom.js").View} wanted
 * @param {Keyframe[]} frames
 * @param {number} ms at normal speed
 */
export function showBriefly(parent, wanted, frames, ms) {
  const child = build(wanted);
  parent.append(child);
  const shown = prefersStillness() ? frames.map(({ opacity, offset }) => ({ opacity, offset })) : frames;
  // Numbers and cards have to be read, so they speed up less than the play does.
  const animation = child.animate(shown, { duration: ms / Math.sqrt(currentSpeed) });
  animation.oncancel = () => child.remove();
  animation.onfinish = animation.oncancel;
}

/**
 * Ends every motion, and draws without starting new ones.
 * @param {() => void} draw
 */
export function withoutMotion(draw) {
  for (const animation of running) animation.finish();
  skipping = true;
  try {
    draw();
  } finally {
    skipping = false;
  }
}
