// The player's mazes, and the ways to get another. Each way adds one, and none replaces the maze on show.

/** @import { Draft } from "./draft.js" */
import { request } from "../api.js";
import { draw, dress, view } from "../dom.js";
import { formOf } from "../pacman/upload.js";
import { button, withFiles, withValue } from "../parts.js";
import { nameWith, titleOf } from "../things/kinds.js";
import { things } from "../things/things.js";
import { blankDraft, isWall } from "./draft.js";
import { addMaze, draftOnShow, mazeOnShow, page, showMaze } from "./state.js";

/** @param {{draft: Draft, title?: string, notes?: string}} opened */
function add({ draft, title = "", notes = "" }) {
  addMaze({ ...draft, title });
  page.change({ note: notes });
}

/** @param {File[]} files */
export const openFiles = (files) =>
  page.attempt("note", async () => add(await request("api/drafts/pacman", await formOf(files))));

/**
 * @param {string} id a shared maze's
 * @param {string} title
 */
export const openShared = (id, title) =>
  page.attempt("note", async () => add({ ...(await request(`api/mazes/${encodeURIComponent(id)}`)), title }));

async function generate() {
  const seed = Math.floor(Math.random() * 1_000_000);
  const wanted = new URLSearchParams({ seed: String(seed), ...page.state.toGenerate });
  add({ ...(await request(`api/drafts/pacman?${wanted}`)), title: `Maze ${seed}` });
}

/** @param {"columns" | "rows"} side */
function drawSideToGenerate(side) {
  const take = (/** @type {string} */ text) => page.change({ toGenerate: { ...page.state.toGenerate, [side]: text } });
  dress(`generate-${side}`, { value: page.state.toGenerate[side], oninput: withValue(take) });
}

function copyMaze() {
  add({ draft: draftOnShow(), title: nameWith(draftOnShow().title || "My maze", " (copy)") });
}

function deleteMaze() {
  const deleted = mazeOnShow();
  if (!deleted) return;
  things.delete(deleted);
  page.change({ deleted, note: "" });
}

function bringBack() {
  const { deleted } = page.state;
  if (!deleted) return;
  things.bringBack(deleted);
  showMaze(deleted.id);
  page.change({ deleted: undefined });
}

/** @param {string[]} rows */
function thumbnail(rows) {
  const walls = rows.flatMap((text, y) => [...text].map((cell, x) => (isWall(cell) ? `M${x} ${y}h1v1h-1z` : "")));
  const frame = { viewBox: `0 0 ${rows[0].length} ${rows.length}`, "aria-hidden": true };
  return view("svg", frame, view("path", { d: walls.join("") }));
}

/** @type {WeakMap<string[], import("../dom.js").View>} so that a stroke does not draw every maze again */
const thumbnails = new WeakMap();

export function drawShelf() {
  const { mazes, deleted } = page.state;
  const entries = mazes.toReversed().map(({ id, data }) => {
    const [rows] = data.maps;
    if (!thumbnails.has(rows)) thumbnails.set(rows, thumbnail(rows));
    const attributes = { id: `maze-${id}`, "aria-pressed": id === page.state.id, onclick: () => showMaze(id) };
    return button(attributes, thumbnails.get(rows), view("bdi", {}, data.title || "My maze"));
  });
  draw("mazes", entries);
  const gone = deleted && [view("bdi", {}, titleOf("maze", deleted.data)), " is deleted. "];
  draw("deleted", gone, deleted && button({ id: "bring-back", onclick: bringBack }, "Bring it back"));
  dress("start-blank", { disabled: false, onclick: () => addMaze(blankDraft()) });
  dress("start-generated", { disabled: false, onclick: () => page.attempt("note", generate) });
  drawSideToGenerate("columns");
  drawSideToGenerate("rows");
  dress("open-files", { onchange: withFiles(openFiles) });
  dress("copy-maze", { disabled: !mazeOnShow(), onclick: copyMaze });
  dress("delete-maze", { disabled: !mazeOnShow(), onclick: deleteMaze });
}
