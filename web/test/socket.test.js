import "./browser.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { MatchSocket } from "../js/socket.js";
import { openBrowser } from "./browser.js";

let opened;
let told;

globalThis.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  sent = [];
  constructor(url, protocols) {
    this.protocols = protocols;
    this.url = String(url);
    opened.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text).messagetype);
  }
  close() {}
  say(messagetype) {
    this.onmessage({ data: JSON.stringify({ messagetype }) });
  }
};

function connect(game) {
  const socket = new MatchSocket(game, {
    message() {},
    lost: (reason) => told.push(`lost ${reason}`.trim()),
    back: () => told.push("back"),
    refused: (reason) => told.push(`refused ${reason}`),
  });
  opened[0].say("hello");
  told.length = 0;
  return socket;
}

function pass(t, ms) {
  for (let passed = 0; passed < ms; passed += 50) t.mock.timers.tick(50);
}

beforeEach((t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  openBrowser("https://example.org/games/game?match=m");
  opened = [];
  told = [];
});

for (const [game, clicks, ms] of [
  ["pacman", false, 2500],
  ["tactics", true, 2500],
  ["tactics", false, 11_000],
]) {
  test(`silence in ${game}, ${clicks ? "after a click" : "when idle"}, is told in ${ms} ms and then mended`, (t) => {
    const socket = connect(game);
    for (let passed = 0; passed < ms; passed += 500) {
      if (clicks) socket.send({ messagetype: "click" }); // more clicks must not put the notice off
      pass(t, 500);
    }
    assert.deepEqual([told, opened.length], [["lost"], 1]);
    pass(t, 2500);
    assert.match(opened[1].url, /^wss:\/\/example.org\/games\/\w+ws\?/);
    pass(t, 4000); // that one is silent too
    opened[2].say("hello");
    assert.equal(told.at(-1), "back");
  });
}

test("a quiet server that answers pings is kept, and so is a slow one", (t) => {
  connect("tactics");
  pass(t, 9000);
  opened[0].say("pong");
  assert.deepEqual([opened[0].sent, told], [["ping"], []]);
  pass(t, 11_000);
  opened[0].say("pong");
  pass(t, 8000);
  assert.deepEqual([told, opened.length], [["lost", "back"], 1]);
});

test("a full server is tried again, and a refusal for good is not", (t) => {
  connect("pacman");
  opened[0].onclose({ code: 1013, reason: "full" });
  pass(t, 400);
  opened[1].onclose({ code: 4000, reason: "gone" });
  pass(t, 60_000);
  assert.deepEqual([told, opened.length], [["lost full", "refused gone"], 2]);
});

test("a seat's token is in no address", () => {
  sessionStorage.setItem("gamehall-seat-m", "SECRET");
  connect("tactics");
  assert.doesNotMatch(opened[0].url, /SECRET/);
  assert.deepEqual(opened[0].protocols, ["gamehall", "token.SECRET"]);
});
