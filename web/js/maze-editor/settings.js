// The form beside the map: name, lives, size, levels and speeds.

/** @import { Draft, Level } from "./draft.js" */
import { draw, dress } from "../dom.js";
import { options, withTick, withValue } from "../parts.js";
import { LEAST_SIZE, MOST_LEVELS, MOST_SIZE, resize, withLevels, withOwnMap, withoutMargins } from "./draft.js";
import { changeDraft, changeMap, draftOnShow, levelOnShow, page, rowsOnShow } from "./state.js";

const MODES = /** @type {const} */ (["scatter", "chase", "frightened"]);

/**
 * Draws a field whose number is kept as it is typed. The server judges it. While it is empty, the old one stands.
 * @param {string} id
 * @param {number} value
 * @param {(number: number) => Draft} draftWith
 */
function drawNumber(id, value, draftWith) {
  const take = (/** @type {string} */ text) => text !== "" && changeDraft(draftWith(Number(text)), id);
  dress(id, { value, oninput: withValue(take), onblur: () => page.change({}) });
}

/** @param {(level: Level) => Partial<Level>} changesTo */
function withLevel(changesTo) {
  const { levels } = draftOnShow();
  const level = levels[levelOnShow()];
  return { ...draftOnShow(), levels: levels.with(levelOnShow(), { ...level, ...changesTo(level) }) };
}

/**
 * A size counts only once it is entered, as the 2 of 20 would cut the map down.
 * @param {"columns" | "rows"} id
 * @param {number} value
 */
function drawSize(id, value) {
  const take = (/** @type {string} */ text) => {
    const size = Math.min(Math.max(Math.round(Number(text)), LEAST_SIZE), MOST_SIZE);
    if (text !== "") changeMap(resize(rowsOnShow(), { [id]: size }));
  };
  dress(id, { value, min: LEAST_SIZE, max: MOST_SIZE, onchange: withValue(take), onblur: () => page.change({}) });
}

function addLevel() {
  const { levels } = draftOnShow();
  const index = levelOnShow();
  changeDraft(withLevels(draftOnShow(), levels.toSpliced(index, 0, levels[index])));
  page.change({ level: index + 1 });
}

function removeLevel() {
  const index = levelOnShow();
  changeDraft(withLevels(draftOnShow(), draftOnShow().levels.toSpliced(index, 1)));
  page.change({ level: Math.max(index - 1, 0) });
}

export function drawSettings() {
  const draft = draftOnShow();
  const level = draft.levels[levelOnShow()];
  const rows = withoutMargins(rowsOnShow());
  const rename = (/** @type {string} */ title) => changeDraft({ ...draftOnShow(), title }, "title");
  dress("settings", { onsubmit: (/** @type {Event} */ event) => event.preventDefault() });
  dress("title", { value: draft.title ?? "", oninput: withValue(rename) });
  drawNumber("lives", draft.lives, (lives) => ({ ...draftOnShow(), lives }));
  drawSize("columns", rows[0].length);
  drawSize("rows", rows.length);
  drawNumber("speed-pacman", level.pacmanSpeed, (pacmanSpeed) => withLevel(() => ({ pacmanSpeed })));
  for (const mode of MODES) {
    drawNumber(`speed-${mode}`, level.ghostSpeed[mode], (speed) =>
      withLevel(({ ghostSpeed }) => ({ ghostSpeed: { ...ghostSpeed, [mode]: speed } })),
    );
    drawNumber(`seconds-${mode}`, level.modeLengths[mode], (seconds) =>
      withLevel(({ modeLengths }) => ({ modeLengths: { ...modeLengths, [mode]: seconds } })),
    );
  }

  const alone = draft.levels.length === 1;
  draw("level", options(draft.levels.map((_, i) => [String(i), String(i + 1)])));
  dress("level", { value: levelOnShow(), onchange: withValue((value) => page.change({ level: Number(value) })) });
  dress("add-level", { disabled: draft.levels.length >= MOST_LEVELS, onclick: addLevel });
  dress("remove-level", { disabled: alone, onclick: removeLevel });
  dress("own-map", {
    checked: !alone && draft.levels.filter(({ map }) => map === level.map).length === 1,
    disabled: alone,
    onchange: withTick((own) => changeDraft(withOwnMap(draftOnShow(), levelOnShow(), own))),
  });
}
