// The parts that the workshop's forms are made of. Each edits the value at one path of what is on the bench.

/** @import { Child } from "../dom.js" */
/** @import { Choice } from "../parts.js" */
/** @import { Path } from "./file.js" */
import { view } from "../dom.js";
import { options, withTick, withValue } from "../parts.js";
import { onBench, page, read, standingOf, write } from "./state.js";

/** @param {Path} path */
export const idAt = (path) => ["field", ...path].join(".");

/** @param {string} word such as "opening-gambit" */
export const spoken = (word) => word.replaceAll("-", " ");

/**
 * @param {string[]} words
 * @returns {Choice[]}
 */
export const choicesOf = (words) => words.map((word) => [word, spoken(word)]);

/**
 * @param {{id: string, name: string}[]} entries
 * @returns {Choice[]}
 */
export const namesOf = (entries) =>
  entries.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ id, name }) => [id, name]);

/** @typedef {import("../dom.js").View} View */

/**
 * Returns a form with each of the server's faults beside the field that it is about, or else in the nearest group.
 * @param {View} form
 */
export function withFaults(form) {
  /** @type {Map<string, View>} */
  const places = new Map();
  const visit = (/** @type {View | string} */ part) => {
    if (typeof part === "string") return;
    const path = part.attributes["data-path"];
    if (path !== undefined && !places.has(path)) places.set(path, part);
    part.children.forEach(visit);
  };
  visit(form);
  const faults = page.state.check.trouble ? [] : (standingOf(onBench())?.faults ?? []);
  for (const { path, message, warning } of faults) {
    const keys = path.split(".");
    const outwards = keys.map((_, cut) => keys.slice(0, keys.length - cut).join("."));
    const place = outwards.map((each) => places.get(each)).find(Boolean) ?? form;
    const control = place.children[1];
    if (place.tag === "label" && typeof control !== "string") control.attributes["aria-invalid"] = !warning;
    place.children.push(view("span", { class: "fault", role: "alert" }, message));
  }
  return form;
}

/**
 * @param {Path} path
 * @param {string} label
 * @param {"text" | "number"} [type]
 */
export function typedField(path, label, type = "text") {
  const take = (/** @type {string} */ text) => {
    const value = type === "number" ? Number(text) : text;
    write(path, text === "" ? undefined : value, true);
  };
  const input = view("input", { id: idAt(path), type, value: read(path), oninput: withValue(take) });
  return view("label", { key: idAt(path), class: ["field", type], "data-path": path.join(".") }, label, input);
}

/**
 * @param {Path} path
 * @param {string} label
 * @param {Choice[]} choices the value "" leaves the key out
 * @param {{shown?: string, choose?: (value: string) => void}} [manner]
 */
export function choiceField(path, label, choices, manner = {}) {
  const { shown = String(read(path) ?? ""), choose = (value) => write(path, value || undefined) } = manner;
  const all = choices.some(([value]) => value === shown) ? choices : choicesOf([shown]).concat(choices);
  const select = view("select", { id: idAt(path), value: shown, onchange: withValue(choose) }, options(all));
  return view("label", { key: idAt(path), class: "field", "data-path": path.join(".") }, label, select);
}

/**
 * @param {Path} path
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function tickBox(path, label, checked, change) {
  const box = view("input", { id: idAt(path), type: "checkbox", checked, onchange: withTick(change) });
  return view("label", { key: idAt(path), class: "button tick" }, box, label);
}

/**
 * @param {Path} path
 * @param {string} legend
 * @param {...Child} parts
 */
export const group = (path, legend, ...parts) =>
  view("fieldset", { key: idAt(path), "data-path": path.join(".") }, view("legend", {}, legend), parts);
