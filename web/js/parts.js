// Small views and words that many pages use.

/** @import { Attributes, Child } from "./dom.js" */
import { view } from "./dom.js";

/**
 * An image that only decorates, so screen readers skip it.
 * @param {string} src
 * @param {string} [className]
 */
export const picture = (src, className) => view("img", { src, class: className, alt: "", draggable: "false" });

/**
 * @param {Attributes} attributes a `class` is added to the usual one
 * @param {...Child} children
 */
export const button = (attributes, ...children) =>
  view("button", { type: "button", ...attributes, class: ["button", attributes.class].flat() }, children);

/** @typedef {[value: string, text: string]} Choice */

/** @param {Choice[]} choices */
export const options = (choices) => choices.map(([value, text]) => view("option", { value }, text));

/**
 * Returns a handler for a field, which is called with what the field then holds.
 * @param {(value: string) => unknown} take
 */
export const withValue = (take) => (/** @type {Event} */ event) =>
  take(/** @type {HTMLInputElement} */ (event.target).value);

/**
 * Returns a handler for a tick box.
 * @param {(checked: boolean) => unknown} take
 */
export const withTick = (take) => (/** @type {Event} */ event) =>
  take(/** @type {HTMLInputElement} */ (event.target).checked);

/**
 * Returns a handler for a chooser of files.
 * @param {(files: File[]) => unknown} take
 */
export const withFiles = (take) => (/** @type {Event} */ event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const files = [...(input.files ?? [])];
  input.value = ""; // so that the same files count again once they are mended
  if (files.length > 0) take(files);
};

/**
 * Writes a length of time as a clock does, such as "1:05".
 * @param {number} seconds a whole number
 */
export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {string | number} time */
export const shortTime = (time) =>
  new Date(time).toLocaleString([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/**
 * Makes a sentence of one of the server's messages, which have neither a capital nor a full stop.
 * @param {string} message
 */
export const sentence = (message) => capitalised(message).replace(/[^.?]$/, "$&.");
