import "./browser.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { describeCard, termsOf } from "../js/tactics/card-face.js";
import { Clicks } from "../js/tactics/clicks.js";
import { may, page, playerName, tileName } from "../js/tactics/match.js";
import { Playback } from "../js/tactics/playback.js";

let shown;
let sent;
let playback;
let clicks;
let asked;

beforeEach((t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  document.hidden = false;
  page.change({
    seat: 1,
    turn: 1,
    selected: "",
    forecasts: [],
    names: ["", ""],
    opponent: "human",
    view: undefined,
    replay: false,
  });
  shown = [];
  sent = [];
  playback = new Playback({ run: ({ messagetype }) => shown.push(messagetype), finish() {}, refresh() {} });
  clicks = new Clicks(playback, {
    send: (click) => sent.push(click),
    connected: () => true,
    changed() {},
    confirm: (warning) => {
      asked = warning;
    },
  });
});

const slowBatch = { seq: 7, commands: [{ messagetype: "walk", ms: 300 }, { messagetype: "strike" }] };
const tileClick = (tilex) => ({ messagetype: "tileClicked", tilex, tiley: 3 });

test("each command gets its time, and a batch counts once all of it is shown", (t) => {
  playback.add(slowBatch);
  playback.add({ seq: 8, commands: [{ messagetype: "next" }] });
  t.mock.timers.tick(299);
  assert.deepEqual([shown, playback.seq, playback.busy], [["walk"], 0, true]);
  t.mock.timers.tick(1);
  assert.deepEqual([shown, playback.seq, playback.busy], [["walk", "strike", "next"], 8, false]);
});

test("a hidden tab does not wait for animations", () => {
  document.hidden = true;
  playback.add(slowBatch);
  assert.deepEqual(shown, ["walk", "strike"]);
});

test("a click cuts the animation short, and names the board that it was made on", () => {
  playback.add(slowBatch);
  clicks.add(tileClick(2));
  assert.deepEqual(shown, ["walk", "strike"]);
  assert.deepEqual(sent, [{ ...tileClick(2), seq: 7 }]);
});

test("a click waits for the answer to the one before, but not for ever", (t) => {
  for (const column of [1, 2, 3]) clicks.add(tileClick(column));
  assert.equal(sent.length, 1);
  clicks.onBatch();
  assert.equal(sent.length, 2);
  t.mock.timers.tick(1500);
  assert.deepEqual(
    sent.map(({ tilex }) => tilex),
    [1, 2, 3],
  );
});

test("a walk and an attack are answered by two batches", () => {
  page.change({ selected: "b3" });
  page.change({ forecasts: [{ tile: { tilex: 5, tiley: 3 }, from: { tilex: 4, tiley: 3 } }] });
  clicks.add(tileClick(5));
  clicks.onBatch();
  assert.equal(clicks.busy, true);
  clicks.onBatch();
  assert.equal(clicks.busy, false);
});

test("a double click ends one turn, and a spectator's click is not sent", () => {
  clicks.add({ messagetype: "endTurnClicked" });
  clicks.add({ messagetype: "endTurnClicked" });
  clicks.onBatch();
  page.change({ seat: 0 });
  clicks.add(tileClick(2));
  assert.deepEqual(sent, [{ messagetype: "endTurnClicked", seq: 0 }]);
});

test("tiles and legal actions are read as the server spells them", () => {
  page.change({ legal: ["move b3 c3", "play 2 a1", "end"] });
  assert.equal(tileName({ tilex: 9, tiley: 5 }), "i5");
  assert.deepEqual(
    [may("move", "b3"), may("attack", "b3"), may("play", 2), may("play", 1)],
    [true, false, true, false],
  );
});

test("a player without a name is described", () => {
  page.change({ labels: ["Blue", "Red"] });
  assert.deepEqual([1, 2].map(playerName), ["You", "Red"]);
  page.change({ waiting: true, over: true });
  assert.equal(playerName(2), "Empty seat");
  page.change({ waiting: false, over: false });
  page.change({ replay: true });
  assert.deepEqual([1, 2].map(playerName), ["Blue", "Red"]);
});

test("a turn that would end at a cost asks first", () => {
  page.change({
    cards: new Map([
      ["swarm", { name: "Swarm", kind: "spell" }],
      ["sniper", { name: "Sniper", kind: "creature" }],
    ]),
  });
  for (const [view, warning] of [
    [{ players: [{ deckCount: 0 }] }, /deck is empty/],
    [{ players: [{ deckCount: 5 }], placing: { card: "swarm", left: 2 } }, /Swarm can still be placed 2 more times/],
    [{ players: [{ deckCount: 5 }], placing: { card: "sniper", left: 1 } }, /Sniper has no target yet/],
  ]) {
    page.change({ view });
    sent.length = 0;
    clicks.add(tileClick(1));
    clicks.onBatch();
    clicks.add({ messagetype: "endTurnClicked" });
    assert.match(asked, warning);
    assert.equal(sent.length, 1);
    clicks.add({ messagetype: "endTurnClicked", confirmed: true });
    assert.equal(sent[1].messagetype, "endTurnClicked");
    clicks.onBatch();
  }
});

test("a card's terms are whole words of its text, or its keywords", () => {
  const glossary = ["Rush", "Flying", "Stunned"].map((name) => ({ id: name.toLowerCase(), name }));
  const ids = (card) => termsOf(card, glossary).map(({ id }) => id);
  assert.deepEqual(ids({ text: "Crush and stun an enemy.", keywords: ["flying"] }), ["flying", "stunned"]);
  assert.deepEqual(ids({ text: "Give it Rush." }), ["rush"]);
  assert.equal(
    describeCard({ name: "Imp", cost: 1, attack: 2, health: 3, text: "" }),
    "Imp, 1 mana, 2 attack, 3 health.",
  );
});
