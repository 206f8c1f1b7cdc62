import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { request, requestAnalysis } from "../js/api.js";

/** Returns how a call ends when the server takes so long to answer. */
function answeredAfter(t, ms, call) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  // Node's own AbortSignal.timeout does not follow the mocked clock.
  t.mock.method(AbortSignal, "timeout", (limit) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), limit);
    return controller.signal;
  });
  t.mock.method(globalThis, "fetch", (_path, { signal }) => {
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject);
      setTimeout(() => resolve(Response.json({ games: 320 })), ms);
    });
  });
  const reply = call();
  t.mock.timers.tick(ms);
  return reply;
}

test("an ordinary request gives up on a silent server", async (t) => {
  const reply = answeredAfter(t, 16_000, () => request("api/cards"));
  await assert.rejects(reply, /cannot be reached/);
});

test("an analysis outlasts a full queue on a slow server", async (t) => {
  const reply = answeredAfter(t, 50_000, () => requestAnalysis("api/verdict"));
  assert.deepEqual(await reply, { games: 320 });
});

test("an analysis gives up in the end", async (t) => {
  const reply = answeredAfter(t, 61_000, () => requestAnalysis("api/verdict"));
  await assert.rejects(reply, /cannot be reached/);
});

test("an upload gets as long as an analysis", async (t) => {
  const reply = answeredAfter(t, 50_000, () => request("api/replays", new Blob(["{}"])));
  assert.deepEqual(await reply, { games: 320 });
});
