import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { playTones } from "../js/sound.js";

test("sound is woken again after a phone has been locked", () => {
  let resumed = 0;
  globalThis.navigator ??= {};
  globalThis.AudioContext = class {
    state = "interrupted";
    resume = () => resumed++;
  };
  playTones([]);
  playTones([]);
  assert.equal(resumed, 1);
});
