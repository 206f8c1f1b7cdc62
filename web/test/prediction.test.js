import assert from "node:assert/strict";
import { test } from "node:test";
import { newsOf } from "../js/pacman/news.js";
import { Prediction } from "../js/pacman/prediction.js";

const OPEN = { exits: "f".repeat(28 * 36), width: 448, height: 576 };
const overlay = { banner: "", speed: 4000, lives: 3, level: 1 };

/** A frame in which he goes left, and is on the centre at x = 104 in frame 10. */
const straight = (frame, steering) => ({
  frame,
  actors: [["pacman-left", 104 - 4 * (frame - 10), 104]],
  overlay,
  steering: { facing: "left", wanted: "left", keyFrame: 0, ...steering },
});

function startAt(frame) {
  const prediction = new Prediction(straight(frame));
  prediction.lanes = OPEN;
  return prediction;
}

const place = ({ x, y }) => [x / 1000, y / 1000];

test("a turn is kept through frames that lack its key, until one has it", () => {
  const prediction = startAt(9);
  assert.equal(prediction.press("down", 0.5, straight(10)), 10);
  for (const frame of [10, 11, 12]) prediction.reach(straight(frame));
  assert.deepEqual([prediction.guessing, place(prediction.at(0.5, straight(13)))], [true, [104, 114]]);
  prediction.reach({ ...straight(13, { facing: "down", wanted: "down", keyFrame: 10 }), actors: [["", 104, 116]] });
  assert.deepEqual([prediction.guessing, place(prediction.at(0))], [false, [104, 116]]);
});

test("the server has the last word, on a key that came too late and on one that never came", () => {
  const late = startAt(9);
  late.press("down", 0, straight(10));
  for (const frame of [10, 11]) late.reach(straight(frame));
  late.reach(straight(12, { wanted: "down", keyFrame: 10 }));
  assert.deepEqual(place(late.at(0)), [96, 104]);

  const lost = startAt(9);
  lost.press("down", 0, straight(10));
  for (let frame = 10; frame <= 41; frame++) lost.reach(straight(frame));
  assert.deepEqual([lost.guessing, lost.at(0).facing], [false, "left"]);
});

test("a key never pulls him back to a corner that he has been seen to pass", () => {
  const prediction = startAt(10);
  assert.equal(prediction.press("down", 0.8, straight(11)), 12);
  assert.deepEqual(place(prediction.at(0.8, straight(11))), [100.8, 104]);
});

test("a death, an eaten ghost, a cleared level and a win are news", () => {
  const before = { overlay, actors: [["pacman-left"], ["frightened-0", 5, 6], ["eyes", 1, 1]] };
  const after = (changes, more) => newsOf(before, { ...before, overlay: { ...overlay, ...changes }, ...more });
  const none = { died: false, cleared: false, won: false, eatenGhosts: [] };
  assert.deepEqual(after({}), none);
  assert.deepEqual(after({ lives: 2 }), { ...none, died: true });
  assert.deepEqual(after({ level: 2 }), { ...none, cleared: true });
  assert.deepEqual(after({ banner: "YOU WIN!" }, { over: true }), { ...none, cleared: true, won: true });
  assert.deepEqual(after({}, { actors: [["pacman-left"], ["eyes"], ["eyes"]] }).eatenGhosts, [["frightened-0", 5, 6]]);
});
