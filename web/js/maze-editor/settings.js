// The form beside the map: lives, size, levels and speeds.

/** @import { Draft, Level } from "./draft.js" */
import { byId, element } from "../dom.js";
import { MOST_COLUMNS, MOST_ROWS, resize, withLevels, withOwnMap, withoutMargins } from "./draft.js";

const MODES = /** @type {const} */ (["scatter", "chase", "frightened"]);

/** @param {string} id */
const field = (id) => byId(id, HTMLInputElement);

/**
 * @param {string} id
 * @param {string | number} value
 */
function show(id, value) {
  if (field(id).value !== String(value)) field(id).value = String(value);
}

/**
 * @param {Draft} draft
 * @param {number} index of the level that is being edited
 */
export function showSettings(draft, index) {
  const level = draft.levels[index];
  const rows = withoutMargins(draft.maps[level.map]);
  show("title", draft.title ?? "");
  show("lives", draft.lives);
  show("columns", rows[0].length);
  show("rows", rows.length);
  show("speed-pacman", level.pacmanSpeed);
  for (const mode of MODES) {
    show(`speed-${mode}`, level.ghostSpeed[mode]);
    show(`seconds-${mode}`, level.modeLengths[mode]);
  }
  const levels = byId("level", HTMLSelectElement);
  if (levels.length !== draft.levels.length)
    levels.replaceChildren(...draft.levels.map((_, i) => element("option", {}, String(i + 1))));
  levels.selectedIndex = index;
  const alone = draft.levels.length === 1;
  field("own-map").checked = !alone && draft.levels.every((other) => other === level || other.map !== level.map);
  field("own-map").disabled = alone;
  byId("remove-level", HTMLButtonElement).disabled = alone;
}

/**
 * Returns a draft with what the fields say. The server judges the numbers.
 * @param {Draft} draft
 * @param {number} index
 * @returns {Draft}
 */
function readFields(draft, index) {
  const number = (/** @type {string} */ id) => field(id).valueAsNumber || 0;
  const byMode = (/** @type {string} */ prefix) => ({
    chase: number(`${prefix}-chase`),
    scatter: number(`${prefix}-scatter`),
    frightened: number(`${prefix}-frightened`),
  });
  /** @type {Level} */
  const level = {
    map: draft.levels[index].map,
    pacmanSpeed: number("speed-pacman"),
    ghostSpeed: byMode("speed"),
    modeLengths: byMode("seconds"),
  };
  return {
    ...draft,
    title: field("title").value,
    lives: Math.round(number("lives")),
    levels: draft.levels.with(index, level),
  };
}

/**
 * @param {Draft} draft
 * @param {number} index
 */
function resized(draft, index) {
  const within = (/** @type {string} */ id, /** @type {number} */ most) =>
    Math.min(Math.max(Math.round(field(id).valueAsNumber || 1), 1), most);
  const { map } = draft.levels[index];
  return {
    ...draft,
    maps: draft.maps.with(map, resize(draft.maps[map], within("columns", MOST_COLUMNS), within("rows", MOST_ROWS))),
  };
}

/**
 * @param {() => {draft: Draft, index: number}} current
 * @param {(draft: Draft, index: number) => void} change takes the new draft, and the level to show
 */
export function listenToSettings(current, change) {
  const form = byId("settings");
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const { draft, index } = current();
    const { id } = /** @type {HTMLElement} */ (target);
    if (id === "level") change(draft, byId("level", HTMLSelectElement).selectedIndex);
    else if (id === "own-map") change(withOwnMap(draft, index, field(id).checked), index);
    else if (id === "columns" || id === "rows") change(resized(draft, index), index);
    else change(readFields(draft, index), index);
  });
  byId("add-level").addEventListener("click", () => {
    const { draft, index } = current();
    change(withLevels(draft, draft.levels.toSpliced(index, 0, draft.levels[index])), index + 1);
  });
  byId("remove-level").addEventListener("click", () => {
    const { draft, index } = current();
    change(withLevels(draft, draft.levels.toSpliced(index, 1)), Math.max(index - 1, 0));
  });
}
