// The parts that the workshop's forms are made of. Each edits the value at one path of the draft.

/** @import { CardFile, Path } from "./file.js" */
/** @import { Catalogue } from "../tactics/deck-picker.js" */
import { element } from "../dom.js";
import { valueAt } from "./file.js";

/**
 * What a form is built from.
 * @typedef {object} Bench
 * @property {() => CardFile} file
 * @property {() => Catalogue} catalogue the last set that the server could read
 * @property {Catalogue} builtIn
 * @property {any} schema the card file's, for the words that each key may take
 * @property {(path: Path, value: unknown, typing?: boolean) => void} set unless typing, the form is built again
 */

/** @typedef {[value: string, text: string]} Choice */

/** @param {string} word such as "opening-gambit" */
export const spoken = (word) => word.replaceAll("-", " ");

/**
 * @param {string[]} words
 * @returns {Choice[]}
 */
export const choicesOf = (words) => words.map((word) => [word, spoken(word)]);

/**
 * @param {Path} path
 * @param {string} label
 * @param {HTMLElement} control
 */
function field(path, label, control) {
  control.id = path.join(".");
  return element("label", { class: "field", "data-path": path.join(".") }, label, control);
}

/**
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} label
 * @param {"text" | "number"} [type]
 */
export function typedField(bench, path, label, type = "text") {
  const input = element("input", { type, value: String(valueAt(bench.file(), path) ?? "") });
  input.addEventListener("input", () => {
    const value = type === "number" ? input.valueAsNumber : input.value;
    bench.set(path, input.value === "" ? undefined : value, true);
  });
  const built = field(path, label, input);
  built.classList.add(type);
  return built;
}

/**
 * @param {Bench} bench
 * @param {Path} path
 * @param {string} label
 * @param {Choice[]} choices the value "" leaves the key out
 * @param {{shown?: string, choose?: (value: string) => void}} [manner]
 */
export function choiceField(bench, path, label, choices, { shown, choose } = {}) {
  const now = shown ?? String(valueAt(bench.file(), path) ?? "");
  const all = choices.some(([value]) => value === now) ? choices : [[now, now], ...choices];
  const select = element("select", {}, ...all.map(([value, text]) => element("option", { value }, text)));
  select.value = now;
  select.addEventListener("change", () => (choose ? choose(select.value) : bench.set(path, select.value || undefined)));
  return field(path, label, select);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function tickBox(id, label, checked, change) {
  const box = element("input", { id, type: "checkbox" });
  box.checked = checked;
  box.addEventListener("change", () => change(box.checked));
  return element("label", { class: "button tick" }, box, label);
}

/**
 * @param {string} id
 * @param {string} text
 * @param {() => void} press
 */
export function button(id, text, press) {
  const built = element("button", { id, type: "button", class: "button" }, text);
  built.addEventListener("click", press);
  return built;
}

/**
 * @param {Path} path
 * @param {string} legend
 * @param {...HTMLElement} parts
 */
export const group = (path, legend, ...parts) =>
  element("fieldset", { "data-path": path.join(".") }, element("legend", {}, legend), ...parts);
