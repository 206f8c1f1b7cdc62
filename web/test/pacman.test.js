import assert from "node:assert/strict";
import { test } from "node:test";
import { swipeDirection } from "../js/pacman/controls.js";
import { FrameBuffer } from "../js/pacman/frame-buffer.js";
import { markFor } from "../js/pacman/marks.js";
import { FRAME_MS } from "../js/pacman/types.js";
import { formOf } from "../js/pacman/upload.js";

const frameAt = (frame, x, more = {}) => ({ frame, actors: [["pacman", x, 100]], ...more });

/** Returns the actor's x at each millisecond while the picture goes from one frame to the next. */
function positionsBetween(from, to) {
  const buffer = new FrameBuffer(from, () => {});
  buffer.add(to, 0);
  return Array.from({ length: 10 * FRAME_MS }, (_, now) => buffer.actorsAt(now)[0][1]);
}

test("an actor glides to the next frame, and never back or beyond", () => {
  const positions = positionsBetween(frameAt(1, 10), frameAt(2, 14));
  assert.deepEqual(
    positions,
    positions.toSorted((a, b) => a - b),
  );
  assert.deepEqual([positions[0], positions.at(-1)], [10, 14]);
  assert.ok(new Set(positions).size > 20);
});

test("an actor takes the short way across an edge", () => {
  for (const width of [448, 1024]) {
    const positions = positionsBetween(frameAt(1, width - 2, { scenery: { width, height: 576 } }), frameAt(2, 2));
    assert.ok(positions.every((x) => x >= width - 2 || x <= 2));
    assert.ok(new Set(positions).size > 20);
  }
});

test("nobody glides across a cut, nor does an eaten ghost", () => {
  for (const more of [{ cut: true }, { actors: [["eyes", 50, 100]] }]) {
    const positions = positionsBetween(frameAt(1, 10), frameAt(2, 50, more));
    assert.ok(positions.every((x) => x === 10 || x === 50));
  }
});

test("a picture that is far behind skips ahead, and still reports every frame", () => {
  const reported = [];
  const buffer = new FrameBuffer(frameAt(0, 0), ({ frame }) => reported.push(frame));
  for (let frame = 1; frame <= 8; frame++) buffer.add(frameAt(frame, frame), 0);
  assert.equal(buffer.between.from.frame, 0);
  buffer.add(frameAt(9, 9), 0);
  assert.equal(buffer.between.from.frame, 9);
  assert.deepEqual(reported, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test("the picture follows a server that goes back", () => {
  const buffer = new FrameBuffer(frameAt(100, 10), () => {});
  buffer.add(frameAt(80, 30), 0);
  assert.equal(buffer.between.from.frame, 80);
  assert.deepEqual(buffer.actorsAt(0), [["pacman", 30, 100]]);
});

test("an ending is shown even if it comes before frames that are still waiting", () => {
  let last;
  const buffer = new FrameBuffer(frameAt(100, 10), (frame) => {
    last = frame;
  });
  buffer.add(frameAt(105, 30), 0);
  buffer.add(frameAt(103, 20, { over: true }), 0);
  buffer.actorsAt(1000);
  assert.equal(last.over, true);
});

test("a swipe means its longer direction, once it is long enough", () => {
  assert.equal(swipeDirection(5, 5), "");
  assert.equal(swipeDirection(30, -20), "right");
  assert.equal(swipeDirection(-30, 20), "left");
  assert.equal(swipeDirection(10, -30), "up");
  assert.equal(swipeDirection(-10, 30), "down");
});

test("dropped files are sorted by their content too", async () => {
  const config = new File(['{"map": "x"}'], "config.json.txt");
  const map = new File(["{77"], "map.txt");
  const form = await formOf([map, config]);
  assert.deepEqual([form.get("config").name, form.get("map").name], [config.name, map.name]);
  await assert.rejects(formOf([config, config]), /config.json.txt is a second/);
  await assert.rejects(formOf([new File([new Uint8Array(2 << 20)], "big.txt")]), /big.txt.*limit of 1 MiB/);
});

test("a dropped file that is no maze is told for what it is", async () => {
  for (const [content, kind] of [
    [new Uint8Array([0x89, 80, 78, 71, 13, 10, 26, 10, 123]), "a picture"],
    ["PK\x03\x04{", "not a text file"],
    ['{"format":"gamehall-replay","content":{"map":[]}}', "a replay"],
    ['// mine\n{"cards": []}', "a card file"],
    [Buffer.from('\ufeff{"decks": []}', "utf16le"), "a card file"],
    ['{"players":[],"units":[]}', "a position"],
  ]) {
    await assert.rejects(formOf([new File([content], "x.json")]), new RegExp(`x.json is ${kind}`));
  }
});

test("a ghost's target is shown on the stage, and clear of the score", () => {
  const stage = { x: 0, y: 0, width: 448, height: 576 };
  const score = { text: "120", x: 10, y: 20 };
  assert.deepEqual(markFor([30, -40], stage, score), [30, 46]);
  assert.deepEqual(markFor([500, 20], stage, score), [438, 20]);
});
