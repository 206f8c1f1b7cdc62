import assert from "node:assert/strict";
import { test } from "node:test";
import { pinned, shotFor, viewAround } from "../js/pacman/camera.js";
import { BRIEF_SCREEN } from "../js/pacman/types.js";

const LARGEST = { x: 0, y: 0, width: 1024, height: 1104 };
const PHONE = { width: 390, height: 660 };
const DESK = { width: 1200, height: 1000 };

test("the camera follows only where the whole maze would be too small, unless the player chooses", () => {
  assert.deepEqual(shotFor(LARGEST, PHONE, 3), { dots: 41, canFollow: true, follows: true });
  assert.deepEqual(shotFor(LARGEST, PHONE, 3, false), { dots: 18, canFollow: true, follows: false });
  assert.deepEqual(shotFor(LARGEST, DESK, 1), { dots: 14, canFollow: true, follows: false });
  assert.deepEqual(shotFor(LARGEST, DESK, 2, true), { dots: 48, canFollow: true, follows: true });
});

test("the brief's maze is whole, however little room it has", () => {
  assert.deepEqual(shotFor(BRIEF_SCREEN, { width: 200, height: 180 }, 1, true), {
    dots: 5,
    canFollow: false,
    follows: false,
  });
});

test("the view has Pac-Man in its middle, but never leaves the stage", () => {
  const corner = (x, y) => Object.values(viewAround(["", x, y], { width: 400, height: 600 }, LARGEST)).slice(0, 2);
  assert.deepEqual(corner(500, 500), [300, 200]);
  assert.deepEqual(corner(8, 56), [0, 0]);
  assert.deepEqual(corner(1016, 1064), [624, 504]);
});

test("the score, the banner and the lives keep to the edges of the view", () => {
  const labels = [
    { text: "120", x: 10, y: 2 },
    { text: "READY!", x: 464, y: 20 },
    { text: "15", x: 36, y: 1080 },
  ];
  const overlay = { banner: "READY!", labels, icons: [["life", 16, 1088]] };
  const moved = pinned(overlay, LARGEST, { x: 100, y: 200, width: 400, height: 600 });
  assert.deepEqual(
    moved.labels.map(({ x, y }) => `${x} ${y}`),
    ["110 202", "252 220", "136 776"],
  );
  assert.deepEqual(moved.icons, [["life", 116, 784]]);
  assert.deepEqual(pinned(overlay, LARGEST, LARGEST), overlay);
});
