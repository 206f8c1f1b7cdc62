import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { History } from "../js/things/history.js";
import { moveIn } from "../js/things/moving-in.js";
import { savingOf } from "../js/things/syncing.js";
import { Things } from "../js/things/things.js";
import { blockStorage, openBrowser } from "./browser.js";

/** As much of the server as these tests need. The real one meets the pages in e2e. */
class Server {
  things = new Map();
  version = 0;
  hasCookie = false;
  /** "down", "losing answers", "full", "refusing cookies", or "". */
  fault = "";

  save(change) {
    const stored = this.things.get(change.id);
    const isOwn = stored?.stamp.writer === change.stamp.writer;
    if (isOwn && change.stamp.number <= stored.stamp.number) return "saved";
    if (stored && change.base && !isOwn && JSON.stringify(change.base) !== JSON.stringify(stored.stamp))
      return "clashed";
    if (this.fault === "full") return "no-room";
    this.things.set(change.id, { ...change, version: ++this.version });
    return "saved";
  }

  async fetch(path, { body }) {
    if (this.fault === "down") throw new Error("down");
    if (path === "api/me") this.hasCookie = this.fault !== "refusing cookies";
    const { since = 0, changes = [] } = JSON.parse(body);
    const outcomes = this.hasCookie ? changes.map((change) => this.save(change)) : [];
    if (this.fault === "losing answers") throw new Error("lost");
    const things = [...this.things.values()].filter(({ version }) => version > since);
    return Response.json({
      player: this.hasCookie ? "ada" : "",
      outcomes,
      things,
      since: this.version,
      quota: 8 << 20,
    });
  }

  titles() {
    return [...this.things.values()].map(({ data, deleted }) => `${deleted ? "deleted " : ""}${data.title}`);
  }
}

let server;

beforeEach((t) => {
  openBrowser();
  server = new Server();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(globalThis, "fetch", (path, options) => server.fetch(path, options));
});

const maze = (title) => ({ kind: "maze", id: "m", data: { title } });

async function tabsWithAMaze() {
  const tabs = [new Things(), new Things()];
  tabs[0].put(maze("first"));
  for (const tab of tabs) await tab.sync();
  return tabs;
}

test("when two tabs change one thing both versions are kept, and the second tab follows its own", async () => {
  const [one, other] = await tabsWithAMaze();
  const moves = [];
  other.watch((move) => move && moves.push(move));
  one.put(maze("one"));
  await one.sync();
  other.put(maze("other"));
  await other.sync();
  await other.sync();
  assert.deepEqual(server.titles(), ["one", "other (other version)"]);
  assert.equal(other.find({ kind: "maze", id: moves[0].to }).data.title, "other (other version)");
});

test("an old tab's deletion does not take a newer change with it", async () => {
  const [one, other] = await tabsWithAMaze();
  one.put(maze("one"));
  await one.sync();
  other.delete(maze("first"));
  await other.sync();
  await other.sync();
  assert.deepEqual(server.titles(), ["one", "deleted first (other version)"]);
});

test("lost answers and a reload make no copies", async () => {
  const [tab] = await tabsWithAMaze();
  server.fault = "losing answers";
  for (const title of ["a", "ab"]) {
    tab.put(maze(title));
    await tab.sync();
  }
  const reloaded = new Things();
  await reloaded.sync();
  reloaded.put(maze(`${reloaded.list("maze")[0].data.title}c`));
  server.fault = "";
  await reloaded.sync();
  assert.deepEqual([server.titles(), savingOf(reloaded).is], [["abc"], "saved"]);
});

test("the page says why something is not saved, and keeps it", async () => {
  const tab = new Things();
  tab.put(maze("mine"));
  assert.equal(savingOf(tab).is, "saving");
  const causes = {
    down: /cannot be reached/,
    "refusing cookies": /refuses this site's cookie/,
    full: /no room.*8 MiB/,
  };
  for (const [fault, words] of Object.entries(causes)) {
    server.fault = fault;
    await tab.sync();
    assert.match(savingOf(tab).words, words);
  }
  server.fault = "";
  await tab.sync();
  assert.deepEqual(server.titles(), ["mine"]);
});

test("many things go in several requests, in order", async () => {
  const tab = new Things();
  const titles = Array.from({ length: 250 }, (_, i) => String(i));
  for (const title of titles) tab.add("maze", { title });
  await tab.sync();
  assert.deepEqual([server.titles(), tab.list("maze").map(({ data }) => data.title)], [titles, titles]);
});

test("undo takes back a field's typing at once, but never another tab's work", async () => {
  const [one, other] = await tabsWithAMaze();
  const steps = new History(one);
  for (const title of ["a", "ab"]) steps.change(maze(), { title }, "title");
  steps.go(maze(), "past");
  assert.equal(one.find(maze()).data.title, "first");
  steps.go(maze(), "future");
  await other.sync();
  other.put(maze("other"));
  await one.sync();
  assert.deepEqual([one.find(maze()).data.title, steps.canGo(maze(), "past")], ["other", false]);
});

test("what an earlier release kept stays until it is safe elsewhere, and damage spoils only itself", async () => {
  localStorage.setItem("gamehall-maze-draft", '{"title":"old"}');
  localStorage.setItem("gamehall-card-draft", '{"cards":[');
  localStorage.setItem("gamehall-seats", '[null,{"id":"../x","seat":1},{"id":"good","seat":2}]');
  const unblock = blockStorage(["setItem"]);
  server.fault = "down";
  await moveIn(new Things());
  assert.equal(Object.keys(localStorage).length, 3);
  unblock();
  const tab = new Things();
  await moveIn(tab);
  assert.deepEqual(
    tab.all().map(({ id }) => id),
    ["0-maze-00000", "good-2"],
  );
  assert.deepEqual(
    Object.keys(localStorage).filter((key) => !key.includes("unsent")),
    ["gamehall-card-draft"],
  );
});

test("in any order of changes, outages and reloads, each version is kept until it is changed by someone who sees it", async () => {
  for (let seed = 1300; seed < 1450; seed++) {
    let random = seed;
    const roll = (sides) => {
      random = (random * 48271) % 2147483647;
      return (random >> 6) % sides;
    };
    openBrowser();
    server = new Server();
    const tabs = [...(await tabsWithAMaze()), new Things()];
    const mustBeKept = new Set();
    for (let step = 0; step < 40; step++) {
      const i = roll(tabs.length);
      if (roll(4) === 0) tabs[i].lookInOutbox();
      const [shown] = tabs[i].list("maze").slice(-roll(2));
      const action = ["change", "change", "change", "sync", "start syncing", "reload", "fault"][roll(7)];
      if (action === "sync") await tabs[i].sync();
      if (action === "start syncing") tabs[i].sync();
      if (action === "reload") tabs[i] = new Things();
      if (action === "fault") server.fault = ["", "down", "losing answers"][roll(3)];
      if (action !== "change" || !shown) continue;
      mustBeKept.delete(shown.data.step);
      mustBeKept.add(step);
      tabs[i].put({ ...shown, data: { step } });
    }
    server.fault = "";
    for (const tab of [...tabs, ...tabs, ...tabs]) await tab.sync();
    const kept = [...server.things.values()].map(({ data }) => data.step);
    assert.deepEqual([seed, [...mustBeKept].filter((step) => !kept.includes(step))], [seed, []]);
  }
});

test("a browser that has been signed out from elsewhere says so", async () => {
  const [tab] = await tabsWithAMaze();
  server.hasCookie = false;
  await tab.sync();
  assert.match(savingOf(tab).words, /has been signed out/);
});
