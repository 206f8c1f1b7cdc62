import assert from "node:assert/strict";
import { test } from "node:test";
import { statusOf } from "../../examples/nim/status.js";

test("Nim's page names a winner only if there is one", () => {
  assert.equal(statusOf({ turn: 1, winner: 0, stopped: "forfeit" }, 0), "Both players forfeited, so neither won.");
  assert.equal(statusOf({ turn: 1, winner: 0, stopped: "called-off" }, 1), "The game was called off.");
  assert.equal(statusOf({ turn: 1, winner: 2, stopped: "forfeit" }, 0), "Player 2 won by forfeit.");
  assert.equal(statusOf({ turn: 2, winner: 1 }, 1), "You won.");
});
