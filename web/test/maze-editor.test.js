import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  blankDraft,
  fillWithPellets,
  isDraft,
  paint,
  resize,
  withLevels,
  withOwnMap,
} from "../js/maze-editor/draft.js";
import { faultsOn } from "../js/maze-editor/faults.js";
import { heatOf } from "../js/maze-editor/verdict.js";
import { Undoable } from "../js/undo.js";

const at = (column) => ({ row: 0, column });

test("the mirror copies scenery, spares actors, and there is one Pac-Man", () => {
  assert.deepEqual(paint(["0000"], at(0), "7", true), ["7007"]);
  assert.deepEqual(paint(["000g"], at(0), "#", true), ["#00g"]);
  assert.deepEqual(paint(["00p0"], at(0), "p", true), ["p000"]);
});

test("the course's walls stay until a wall changes", () => {
  assert.deepEqual(paint(["1200"], at(2), "7", false), ["1270"]);
  assert.deepEqual(paint(["1200"], at(1), "#", false), ["1200"]);
  assert.deepEqual(paint(["1200"], at(1), "0", false), ["#000"]);
});

test("pellets fill only what Pac-Man can reach, and a larger map is walled", () => {
  assert.deepEqual(fillWithPellets(["0p0-0", "0#00#"]), ["7p7-0", "7#77#"]);
  assert.deepEqual(resize(["p7", "77"], 3, 1), ["p7#"]);
});

test("a level's own map comes and goes", () => {
  const one = blankDraft();
  const two = withOwnMap(withLevels(one, [one.levels[0], one.levels[0]]), 1, true);
  assert.deepEqual([two.maps.length, two.levels.map(({ map }) => map)], [2, [0, 1]]);
  assert.equal(withOwnMap(two, 1, false).maps.length, 1);
  assert.deepEqual(withLevels(two, [two.levels[1]]), one);
});

test("a draft is kept, a stroke is one step, and damage starts afresh", () => {
  const open = () =>
    new Undoable(
      "draft",
      (saved) => (isDraft(saved) ? saved : blankDraft()),
      () => {},
    );
  const draft = open();
  draft.change({ ...draft.now, lives: 4 });
  draft.change({ ...draft.now, lives: 5 }, true);
  assert.equal(open().now.lives, 5);
  draft.undo();
  assert.deepEqual([draft.now.lives, draft.canUndo, draft.canRedo], [3, false, true]);
  for (const damage of ["{", '{"maps":[[1]],"levels":[]}', '{"maps":[["p"]],"levels":[null]}']) {
    localStorage.setItem("gamehall-draft", damage);
    assert.deepEqual(open().now, blankDraft());
  }
});

test("only a cell's own fault is marked on it, and every player warms the map alike", () => {
  const problem = (file, message) => ({ file, line: 2, column: 3, message });
  const problems = [problem("map.txt", "the map has no pellet"), problem("map2.txt", "x"), problem("map.txt", "y")];
  assert.deepEqual(
    faultsOn(problems, 0).map(({ row, column, message }) => [row, column, message]),
    [[1, 2, "y"]],
  );
  const heat = heatOf([
    { games: 40, deaths: [[1, 1, 10]] },
    { games: 4, deaths: [[2, 1, 2]] },
  ]);
  assert.deepEqual(
    heat.map(({ share }) => share),
    [0.5, 1],
  );
});
