import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { blankDraft, fillWithPellets, paint, resize, withLevels, withOwnMap } from "../js/maze-editor/draft.js";
import { faultsOn, wordsFor } from "../js/maze-editor/faults.js";
import { heatOf } from "../js/maze-editor/verdict.js";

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

test("pellets fill only what Pac-Man can reach", () => {
  assert.deepEqual(fillWithPellets(["0p0-0", "0#00#"]), ["7p7-0", "7#77#"]);
  const largest = paint(blankDraft(64, 64).maps[0], { row: 1, column: 1 }, "p", false);
  assert.doesNotMatch(fillWithPellets(largest).join(""), /0/);
});

test("a level's own map comes and goes", () => {
  const one = blankDraft();
  const two = withOwnMap(withLevels(one, [one.levels[0], one.levels[0]]), 1, true);
  assert.deepEqual([two.maps.length, two.levels.map(({ map }) => map)], [2, [0, 1]]);
  assert.equal(withOwnMap(two, 1, false).maps.length, 1);
  assert.deepEqual(withLevels(two, [two.levels[1]]), one);
});

test("a new size moves the border", () => {
  const blank = (columns, rows) => blankDraft(columns, rows).maps[0];
  assert.deepEqual(resize(blank(15, 11), { columns: 20 }), blank(20, 11));
  assert.deepEqual(resize(blank(15, 11), { columns: 3, rows: 30 }), blank(3, 30));
  assert.deepEqual(resize(["1111", "2p72", "277g", "1111"], { columns: 5, rows: 3 }), ["#####", "#p70#", "#####"]);
});

test("the course's margins go when its map is resized, but no row of another map with as many rows", () => {
  const blank = (columns, rows) => blankDraft(columns, rows).maps[0];
  const margin = (rows) => Array(rows).fill("0".repeat(28));
  const course = [...margin(3), ...blank(28, 31).map((row) => row.replaceAll("#", "1")), ...margin(2)];
  assert.deepEqual(resize(course, { columns: 64 }), blank(64, 31));
  assert.deepEqual(resize(course, { rows: 36 }), blank(28, 36));
  assert.deepEqual(resize(blank(28, 36), { columns: 40 }), blank(40, 36));
  assert.deepEqual(resize(blank(40, 36), { rows: 64 }), blank(40, 64));
});

test("a fault is told in the editor's words, and not a file's", () => {
  const words = (key, rest) => wordsFor({ file: "config.json", key, message: `${key} ${rest}` }, blankDraft());
  assert.equal(words("numLives", "must be 3"), "Lives must be 3");
  assert.equal(words("levels[1].ghostSpeed.chase", "must be 3"), "Level 2: the ghosts' chase speed must be 3");
  assert.equal(words("levels[0].modeLengths", "has 0 for both"), "Level 1: it has 0 for both");
  const whole = { file: "map.txt", line: 1, column: 1, whole: true, message: "the map has no pellet; mark one with 7" };
  assert.equal(wordsFor(whole, blankDraft()), "The map has no pellet");
});

test("only a cell's own fault is marked on it, and every player warms the map alike", () => {
  const problem = (file, message) => ({ file, line: 2, column: 3, message });
  const problems = [
    { ...problem("map.txt", "the map has no pellet"), whole: true },
    problem("map2.txt", "x"),
    problem("map.txt", "y"),
  ];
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
