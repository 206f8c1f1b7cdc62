// The maze editor. The page only draws; the server's own reader judges the draft after each change.

/** @import { Handout } from "../dialogs.js" */
/** @import { Move } from "../things/things.js" */
/** @import { Draft } from "./draft.js" */
/** @import { State } from "./state.js" */
import { parameter } from "../addresses.js";
import { UNREACHABLE } from "../api.js";
import { Checker } from "../checker.js";
import { drawHandout } from "../dialogs.js";
import { byId, draw, dress, view } from "../dom.js";
import { loadSheet } from "../pacman/sheet.js";
import { listenToDrops } from "../pacman/upload.js";
import { sentence, withTick } from "../parts.js";
import { CLASH_NOTE, followThings, savingOf, savingView } from "../things/syncing.js";
import { things } from "../things/things.js";
import { brushViews } from "./brushes.js";
import { fillWithPellets, isDraft } from "./draft.js";
import { checkDraft, wordsFor } from "./faults.js";
import { drawMap } from "./map-canvas.js";
import { downloadsOf, linkTo, play } from "./publish.js";
import { drawSettings } from "./settings.js";
import { drawShelf, openFiles, openShared } from "./shelf.js";
import { changeMap, draftOnShow, mazeOnShow, page, rowsOnShow, showMaze, steps, travel } from "./state.js";
import { judge, verdictOnShow, verdictView } from "./verdict.js";

const checker = new Checker(checkDraft, (check) => page.change({ check }));

/** @param {State["check"]} check */
function faultList({ of, answer, trouble }) {
  if (trouble) return view("li", { class: "warning" }, `Not checked. ${sentence(trouble)}`);
  if (!of || !answer) return [];
  if (answer.problems.length === 0) return view("li", { class: "sound" }, "No faults. It is ready to play.");
  const draft = JSON.parse(of);
  return answer.problems.map((each) =>
    view("li", { class: each.warning ? "warning" : "error" }, wordsFor(each, draft)),
  );
}

/** @param {(draft: Draft) => Promise<Handout>} make */
const handOut = (make) => () => page.attempt("note", async () => page.change({ handout: await make(draftOnShow()) }));

async function askBots() {
  await page.attempt("note", judge);
  byId("verdict").scrollIntoView({ block: "nearest" });
}

/** @param {State} state */
function drawEditor({ sheet, saving, brush, mirror, check, note }) {
  draw("saving", savingView(saving));
  draw("editor-note", note);
  // Until the server has answered, nobody knows which maze to show.
  const isReady = sheet && (things.loaded || things.trouble);
  dress("editor", { inert: !isReady, "aria-busy": !isReady });
  if (!isReady) return;
  const draft = JSON.stringify(draftOnShow());
  const maze = mazeOnShow();
  const verdict = verdictOnShow();
  checker.want(draft);
  drawShelf();
  drawSettings();
  draw(
    "brushes",
    brushViews(sheet, brush, (brush) => page.change({ brush })),
  );
  dress("mirror", { checked: mirror, onchange: withTick((mirror) => page.change({ mirror })) });
  dress("fill", { onclick: () => changeMap(fillWithPellets(rowsOnShow())) });
  dress("undo", { disabled: !maze || !steps.canGo(maze, "past"), onclick: () => travel("past") });
  dress("redo", { disabled: !maze || !steps.canGo(maze, "future"), onclick: () => travel("future") });
  draw("faults", faultList(check));
  dress("faults", { "aria-busy": check.of !== draft && !check.trouble });
  draw("verdict", verdict && verdictView(verdict));
  dress("play-draft", { onclick: () => page.attempt("note", () => play(draftOnShow())) });
  dress("judge", { onclick: askBots });
  dress("share", { onclick: handOut(linkTo) });
  dress("download", { onclick: handOut(downloadsOf) });
  drawHandout(page);
  drawMap(sheet);
}

/** @param {Move} [move] */
function takeInThings(move) {
  if (!things.trouble && page.state.note === UNREACHABLE) page.change({ note: "" });
  const mazes = things.list("maze").filter(({ data }) => isDraft(data));
  page.change({ mazes, saving: savingOf(things) });
  if (move?.from === page.state.id) {
    const { level } = page.state;
    showMaze(move.to);
    page.change({ level, note: CLASH_NOTE });
  }
  if (mazeOnShow() || !things.loaded) return;
  const recency = (/** @type {{version?: number}} */ { version }) => version ?? Number.MAX_SAFE_INTEGER;
  // With none left, the address must stop naming the one that was deleted.
  const latest = mazes.toSorted((a, b) => recency(b) - recency(a))[0]?.id ?? "";
  if (latest !== page.state.id) showMaze(latest);
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  const inText = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
  if (!(event.ctrlKey || event.metaKey) || inText || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "future" : "past");
}

const shared = { id: parameter("id"), title: parameter("title") };
page.change({ id: parameter("edit") });
page.show(drawEditor);
things.watch(takeInThings);
addEventListener("keydown", undoByKey);
addEventListener("resize", () => page.change({}));
listenToDrops(() => {}, openFiles);
loadSheet().then(
  (sheet) => page.change({ sheet }),
  () => page.change({ note: "The editor's pictures could not be fetched. Reload the page to try again." }),
);
await followThings();
if (shared.id) openShared(shared.id, shared.title);
