import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { currentMatch, currentReplay, matchPage, replayPage, replaySeat } from "../js/addresses.js";
import { clockText } from "../js/dom.js";
import { outcomeOf } from "../js/lobby/my-matches.js";
import { inviteFor, mySeats, takeSeat, tokenFor } from "../js/seats.js";
import { openBrowser } from "./browser.js";

beforeEach(() => openBrowser());

test("an id comes back whole from a page's address", () => {
  const id = "a&seat=2#b";
  openBrowser(`http://localhost${matchPage("pacman", id)}`);
  assert.deepEqual([location.pathname, currentMatch(), currentReplay(), replaySeat()], ["/pacman", id, "", 1]);
  openBrowser(`http://localhost${replayPage("tactics", id, 2)}`);
  assert.deepEqual([location.pathname, currentMatch(), currentReplay(), replaySeat()], ["/game", "", id, 2]);
});

test("a clock has two digits of seconds", () => {
  assert.deepEqual([0, 9, 65, 3600].map(clockText), ["0:00", "0:09", "1:05", "60:00"]);
});

const seat = (id, number = 1) => ({ id, game: "tactics", seat: number, token: `${id}-${number}` });

test("the browser lists its newest 50 seats, each once", () => {
  for (let n = 1; n <= 60; n++) takeSeat(seat(`m${n}`));
  takeSeat(seat("m30"));
  const ids = mySeats().map(({ id }) => id);
  assert.deepEqual(ids.slice(0, 2), ["m30", "m60"]);
  assert.equal(ids.length, 50);
  assert.equal(new Set(ids).size, 50);
});

test("damaged storage loses only the damaged seats", () => {
  localStorage.setItem("gamehall-seats", JSON.stringify([null, seat("../x"), seat("good"), seat("m", 3)]));
  assert.deepEqual(mySeats(), [seat("good")]);
  localStorage.setItem("gamehall-seats", "{");
  assert.deepEqual(mySeats(), []);
});

test("a tab keeps its seat when storage is blocked", () => {
  const blocked = () => {
    throw new Error("blocked");
  };
  globalThis.sessionStorage = { getItem: blocked, setItem: blocked };
  globalThis.localStorage = sessionStorage;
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
  const cards = { names: ["Ada", ""], result: { winner: 2, ending: "conceded", round: 4 } };
  assert.equal(outcomeOf(cards, [seat("m", 1)]), "Lost by concession in round 4");
  assert.equal(outcomeOf(cards, [seat("m", 1), seat("m", 2)]), "Player 2 won by concession in round 4");
  assert.equal(outcomeOf({ result: { phase: "won", score: 900, level: 2 } }, []), "Won: 900, level 2");
  assert.equal(outcomeOf({ result: null }, []), "");
});
