import "./browser.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { currentMatch, currentReplay, matchPage, replayPage, replaySeat } from "../js/addresses.js";
import { headingForTwo, latestNotes } from "../js/bot-notes.js";
import { outcomeOf, startOf } from "../js/lobby/my-matches.js";
import { clockText } from "../js/parts.js";
import { forgetMatches, inviteFor, joinKey, mySeats, takeSeat, tokenFor } from "../js/seats.js";
import { isLoopback } from "../js/share.js";
import { blockStorage, openBrowser } from "./browser.js";

beforeEach((t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] }); // so that nothing is sent
  openBrowser();
});

test("an id comes back whole from a page's address", () => {
  const id = "a&seat=2#b";
  openBrowser(`http://localhost/${matchPage("pacman", id)}`);
  assert.deepEqual([location.pathname, currentMatch(), currentReplay(), replaySeat()], ["/pacman", id, "", 1]);
  openBrowser(`http://localhost/${replayPage("tactics", id, 2)}`);
  assert.deepEqual([location.pathname, currentMatch(), currentReplay(), replaySeat()], ["/game", "", id, 2]);
});

test("a clock has two digits of seconds", () => {
  assert.deepEqual([0, 9, 65, 3600].map(clockText), ["0:00", "0:09", "1:05", "60:00"]);
});

const seat = (id, number = 1) => ({ id, game: "tactics", seat: number, token: `${id}-${number}` });

test("every seat is listed once, until it is removed", () => {
  for (let n = 1; n <= 60; n++) takeSeat(seat(`m${n}`));
  takeSeat(seat("m30"));
  const ids = mySeats().map(({ id }) => id);
  assert.equal(ids.length, 60);
  assert.equal(new Set(ids).size, 60);
  forgetMatches(ids.filter((id) => id !== "m30"));
  assert.deepEqual(mySeats(), [{ ...seat("m30"), inviteUrl: undefined }]);
});

test("a browser keeps its key for joining, and another has another", () => {
  const key = joinKey();
  assert.equal(joinKey(), key);
  openBrowser();
  assert.notEqual(joinKey(), key);
});

test("a link to this machine is told from one that others can open", () => {
  const hosts = ["127.0.0.1:9000", "localhost", "[::1]:80", "192.168.1.4", "127.example.org", "notlocalhost"];
  assert.deepEqual(
    hosts.map((host) => isLoopback(`http://${host}/join`)),
    [true, true, true, false, false, false],
  );
});

test("a tab keeps its seat when storage is blocked", (t) => {
  t.after(blockStorage(["getItem", "setItem"]));
  takeSeat({ ...seat("m"), inviteUrl: "http://localhost/join#match=m&invite=i" });
  assert.equal(tokenFor("tactics", "m"), "m-1");
  assert.equal(inviteFor("m"), "http://localhost/join#match=m&invite=i");
  assert.equal(tokenFor("tactics", "other"), "");
});

test("a token that came in a cookie becomes the tab's", () => {
  globalThis.document = { cookie: "a=b; gamehall-seat-m=secret" };
  assert.equal(tokenFor("pacman", "m"), "secret");
  assert.match(document.cookie, /^gamehall-seat-m=;.*Max-Age=0/);
});

test("an outcome is told from the viewer's seats", () => {
  const cards = { game: "tactics", names: ["Ada", ""], result: { winner: 2, ending: "conceded", round: 4 } };
  assert.equal(outcomeOf(cards, [seat("m", 1)]), "Lost by concession in round 4");
  const ended = (winner, ending, options) =>
    outcomeOf({ ...cards, options, result: { winner, ending, round: 1 } }, [seat("m", 1)]);
  assert.equal(ended(1, "forfeit"), "Won by forfeit in round 1");
  assert.equal(ended(0, "called-off"), "Called off");
  assert.equal(ended(2, "not-solved", { winThisTurn: true }), "Not solved");
  assert.equal(outcomeOf(cards, [seat("m", 1), seat("m", 2)]), "Red won by concession in round 4");
  assert.equal(outcomeOf({ game: "pacman", result: { phase: "won", score: 900, level: 2 } }, []), "Won: 900, level 2");
  const byBot = { game: "pacman", options: { bot: "autopilot" }, result: { phase: "won", score: 900, level: 2 } };
  assert.equal(outcomeOf(byBot, []), "The computer won: 900, level 2");
  assert.equal(outcomeOf({ result: null }, []), "");
  const going = { names: ["Ada", "Bob"], options: { opponent: "human" }, result: null, turn: 2, seated: 2 };
  assert.deepEqual(
    [1, 2].map((number) => outcomeOf(going, [seat("m", number)])),
    ["Bob's turn", "Your turn"],
  );
  assert.equal(outcomeOf({ ...going, seated: 1 }, [seat("m")]), "Waiting for a friend to join");
});

test("notes name their bots, in seat order when both crash", () => {
  const notes = [
    { input: 1, seat: 2, seatOrFrame: 2, answer: "end" },
    { input: 2, seat: 1, seatOrFrame: 2, answer: "" },
    { input: 2, seat: 2, seatOrFrame: 2, answer: "" },
  ];
  const headings = latestNotes(notes, () => true).map((note) => headingForTwo(note, ["a.py", "b.py"]));
  assert.deepEqual(headings, ["a.py: its last words", "b.py: its last words", "b.py: end"]);
  assert.equal(headingForTwo({ seat: 0, seatOrFrame: 0, answer: "" }, ["a.py", "b.py"]), "A bot: its last words");
});

test("a deck is listed by the name that it had in the match", () => {
  const known = {
    decks: new Map([
      ["tidecall", "Tidecall"],
      ["mine-1", "My own"],
    ]),
  };
  assert.equal(startOf({ decks: ["tidecall", "mine-1"], deckNames: ["", "Bobs"] }, known), "Tidecall v Bobs");
});
