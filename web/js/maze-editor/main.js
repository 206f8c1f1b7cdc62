// The maze editor. The page only draws; the server's own reader judges the draft after each change.

/** @import { Draft } from "./draft.js" */
import { parameter } from "../addresses.js";
import { request } from "../api.js";
import { byId } from "../dom.js";
import { formOf, listenToDrops } from "../pacman/upload.js";
import { Undoable } from "../undo.js";
import { buildBrushes } from "./brushes.js";
import { blankDraft, fillWithPellets, isDraft, paint } from "./draft.js";
import { check, faultsOn, listProblems } from "./faults.js";
import { MapCanvas } from "./map-canvas.js";
import { download, play, share } from "./publish.js";
import { listenToSettings, showSettings } from "./settings.js";
import { clearVerdict, judge } from "./verdict.js";

/** While a stroke goes on, the server is asked this often. */
const CHECK_EVERY_MS = 200;

/** @type {Undoable<Draft>} */
const draft = new Undoable("maze-draft", (saved) => (isDraft(saved) ? saved : blankDraft()), refresh);
let levelIndex = 0;
let checking = false;

const mapIndex = () => draft.now.levels[levelIndex].map;

/**
 * @param {string[]} rows
 * @param {boolean} [sameStep]
 */
const changeMap = (rows, sameStep) =>
  draft.change({ ...draft.now, maps: draft.now.maps.with(mapIndex(), rows) }, sameStep);

const canvas = new MapCanvas((cells, brush, sameStep) => {
  const mirrored = byId("mirror", HTMLInputElement).checked;
  let rows = draft.now.maps[mapIndex()];
  for (const cell of cells) rows = paint(rows, cell, brush, mirrored);
  return changeMap(rows, sameStep);
});

/** @param {string} text */
function say(text) {
  byId("editor-note").textContent = text;
}

/** Asks about the draft until the answer is about the one on show. */
async function keepChecking() {
  if (checking) return;
  checking = true;
  byId("faults").ariaBusy = "true";
  try {
    for (let asked; asked !== draft.now; ) {
      if (asked) await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY_MS));
      asked = draft.now;
      const { problems } = await check(asked);
      listProblems(problems, asked);
      canvas.faults = faultsOn(problems, mapIndex());
      canvas.draw();
    }
  } catch (error) {
    say(`${/** @type {Error} */ (error).message} Your drawing is kept in this browser.`);
  }
  checking = false;
  byId("faults").ariaBusy = "false";
}

function refresh() {
  levelIndex = Math.min(levelIndex, draft.now.levels.length - 1);
  say("");
  clearVerdict();
  canvas.heat = [];
  canvas.rows = draft.now.maps[mapIndex()];
  canvas.draw();
  showSettings(draft.now, levelIndex);
  byId("undo", HTMLButtonElement).disabled = !draft.canUndo;
  byId("redo", HTMLButtonElement).disabled = !draft.canRedo;
  keepChecking();
}

/**
 * Starts again from another maze. Undo brings the last one back.
 * @param {{draft: Draft, title?: string, notes?: string}} opened
 */
function startFrom({ draft: next, title = "", notes = "" }) {
  levelIndex = 0;
  draft.change({ ...next, title });
  say(notes);
}

/** @param {() => unknown} task */
async function attempt(task) {
  try {
    await task();
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
}

/** @param {File[]} files */
const openFiles = (files) => attempt(async () => startFrom(await request("api/drafts/pacman", await formOf(files))));

async function generate() {
  const seed = Math.floor(Math.random() * 1_000_000);
  startFrom({ ...(await request(`api/drafts/pacman?seed=${seed}`)), title: `Maze ${seed}` });
}

/** Opens the maze that the address names, once: a reload must keep what has been drawn since. */
async function openLinked() {
  const opened = await request(`api/mazes/${encodeURIComponent(parameter("id"))}`);
  startFrom({ ...opened, title: parameter("title") });
  history.replaceState(null, "", location.pathname);
}

/** @type {Record<string, () => unknown>} what each button does */
const buttons = {
  "start-blank": () => startFrom({ draft: blankDraft() }),
  "start-generated": generate,
  fill: () => changeMap(fillWithPellets(draft.now.maps[mapIndex()])),
  undo: () => draft.undo(),
  redo: () => draft.redo(),
  "play-draft": () => play(draft.now),
  share: () => share(draft.now),
  download: () => download(draft.now),
  judge: () =>
    judge(draft.now, levelIndex, (heat) => {
      canvas.heat = heat;
      canvas.draw();
    }).catch((error) => {
      clearVerdict();
      throw error;
    }),
};
for (const [id, task] of Object.entries(buttons)) byId(id).addEventListener("click", () => attempt(task));

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const inText = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
  if (!(event.ctrlKey || event.metaKey) || inText || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) draft.redo();
  else draft.undo();
});

const picker = byId("open-files", HTMLInputElement);
picker.addEventListener("change", () => {
  const files = [...(picker.files ?? [])];
  picker.value = ""; // so that the same files count again
  if (files.length > 0) openFiles(files);
});
listenToDrops(byId("sheet"), openFiles);
listenToSettings(
  () => ({ draft: draft.now, index: levelIndex }),
  (next, index) => {
    levelIndex = index;
    if (!draft.change(next)) refresh();
  },
);
buildBrushes();
refresh();
if (parameter("id")) attempt(openLinked);
