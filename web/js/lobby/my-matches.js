/** @import { Game, Seat } from "../seats.js" */
/** @import { Options } from "../tactics/types.js" */
import { replayFile, replayPage, reviewPage } from "../addresses.js";
import { enterMatch, request } from "../api.js";
import { element } from "../dom.js";
import { forgetMatches, mySeats, seatsIn } from "../seats.js";
import { followReplacement } from "../tactics/replacement.js";

/**
 * @typedef {{winner: number, ending: string, round: number}} TacticsResult how a card game ended
 * @typedef {{phase: string, score: number, level: number}} PacManResult how a game of Pac-Man ended
 */

/**
 * A match as GET /api/matches lists it.
 * @typedef {object} Listed
 * @property {string} id
 * @property {Game} game
 * @property {string} created
 * @property {string[]} names
 * @property {string} [config]
 * @property {Options & {bot?: string, practice?: boolean, title?: string}} [options]
 * @property {number} [turn] the seat on turn, in a card game that has not ended
 * @property {number} seated
 * @property {TacticsResult | PacManResult | null} result
 */

/** The oldest finished matches past this many leave the list. An unfinished one never does. */
const MOST_FINISHED = 50;
const IDS_PER_REQUEST = 100;
const COLOURS = ["Blue", "Red"];

/** @type {Record<string, string>} */
const ENDINGS = { conceded: " by concession", "deck-empty": " on an empty deck" };

/** @param {string} time */
export const shortTime = (time) =>
  new Date(time).toLocaleString([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** @param {string} id a deck's or a maze's */
export const titleOf = (id) => id.charAt(0).toUpperCase() + id.slice(1);

/**
 * @param {Listed} match
 * @param {number} seat
 * @param {Seat[]} mine
 */
function nameOf({ names, options }, seat, mine) {
  if (names[seat - 1]) return names[seat - 1];
  if (mine.length > 1) return COLOURS[seat - 1];
  if (seat === mine[0].seat) return "You";
  return options?.opponent === "human" ? "A friend" : `Computer (${options?.opponent})`;
}

/**
 * @param {Listed} match one that has not ended
 * @param {Seat[]} mine
 */
function standingOf(match, mine) {
  if (!match.turn) return "";
  if (match.options?.opponent === "human" && match.seated < 2) return "Waiting for a friend to join";
  if (mine.length === 1 && match.turn === mine[0].seat) return "Your turn";
  return `${nameOf(match, match.turn, mine)}'s turn`;
}

/**
 * Says how a match stands or ended, as the holder of some of its seats would put it.
 * @param {Listed} match
 * @param {Seat[]} mine
 */
export function outcomeOf(match, mine) {
  const { result } = match;
  if (!result) return standingOf(match, mine);
  if ("score" in result) {
    const won = match.options?.bot ? "The computer won" : "Won";
    return `${result.phase === "won" ? won : "Game over"}: ${result.score}, level ${result.level}`;
  }
  const how = `${ENDINGS[result.ending] ?? ""} in round ${result.round}`;
  if (mine.length > 1) return `${nameOf(match, result.winner, mine)} won${how}`;
  return `${result.winner === mine[0].seat ? "Won" : "Lost"}${how}`;
}

/**
 * @param {Listed} match
 * @param {Seat[]} mine
 */
function actionsOf(match, mine) {
  const shared = { "aria-describedby": `about-${match.id}` };
  if (match.result) {
    const viewer = replayPage(match.game, match.id, mine[0].seat);
    const review = element("a", { ...shared, class: "button", href: reviewPage(match.id, mine[0].seat) }, "Review");
    return [
      element("a", { ...shared, class: "button watch", href: viewer }, "Watch replay"),
      ...(match.game === "tactics" ? [review] : []),
      element("a", { ...shared, class: "button download", href: replayFile(match.id), download: "" }, "Download"),
    ];
  }
  return mine.map((seat) => {
    const text = mine.length > 1 ? `Continue as ${nameOf(match, seat.seat, mine)}` : "Continue";
    const button = element("button", { ...shared, type: "button", class: "button primary continue" }, text);
    button.addEventListener("click", () => enterMatch(seat));
    return button;
  });
}

/**
 * Builds the button that takes a row off the list. For an unfinished match it asks first, as the seat goes too.
 * @param {Listed} match
 */
function removeButton(match) {
  const attributes = { type: "button", class: "button remove", "aria-describedby": `about-${match.id}` };
  const button = element("button", attributes, "Remove");
  button.addEventListener("click", (event) => {
    if (event.detail > 1) return; // a double click is neither a yes, nor meant for the next row
    if (!match.result && button.textContent === "Remove") {
      button.textContent = "Give up this seat for good?";
      return;
    }
    forgetMatches([match.id]);
    button.closest("li")?.remove();
  });
  return button;
}

/**
 * Says what a card game started from.
 * @param {Options} options
 */
function startOf({ decks = [], lesson, puzzle, retry }) {
  if (lesson) return `Lesson: ${lesson.title}`;
  if (puzzle) return `Puzzle ${puzzle.number}`;
  if (retry) return "A second try";
  return decks.filter(Boolean).map(titleOf).join(" v ");
}

/**
 * Builds a match's row of a list.
 * @param {Listed} match
 * @param {Map<string, string>} mazes names by config
 */
export function rowOf(match, mazes) {
  const mine = seatsIn(match.id);
  const [first, second] = [1, 2].map((seat) => element("bdi", {}, nameOf(match, seat, mine)));
  const maze = titleOf(mazes.get(match.config ?? "") ?? match.options?.title ?? "your own maze");
  const steered = match.options?.bot ? ", steered by the computer" : "";
  const practice = match.options?.practice ? ", practice" : "";
  const title =
    match.game === "pacman"
      ? ["Pac-Man: ", element("bdi", {}, maze), steered, practice]
      : ["Tactics: ", first, " v ", second];
  const details = [outcomeOf(match, mine), startOf(match.options ?? {}), shortTime(match.created)];
  return element(
    "li",
    { "data-game": match.game },
    element(
      "p",
      { id: `about-${match.id}` },
      element("b", {}, ...title),
      element("small", {}, details.filter(Boolean).join(" · ")),
    ),
    element("div", { class: "actions" }, ...actionsOf(match, mine), removeButton(match)),
  );
}

/**
 * Reports whether any seat has moved to a match that replaced its own while this browser was away.
 * @param {Listed[]} matches
 */
async function followReplacements(matches) {
  const endedAtOnce = matches.filter(
    ({ options, result }) => options?.guestChooses && result && "round" in result && result.round === 1,
  );
  const moves = endedAtOnce.map(({ id }) => followReplacement(id, seatsIn(id)[0].token).catch(() => undefined));
  return (await Promise.all(moves)).some(Boolean);
}

/**
 * Returns the matches that this browser has a seat in, newest first.
 * @returns {Promise<Listed[]>}
 */
export async function loadMyMatches() {
  const seats = mySeats();
  const ids = [...new Set(seats.map((seat) => seat.id))];
  /** @type {Listed[]} */
  const matches = [];
  for (let from = 0; from < ids.length; from += IDS_PER_REQUEST) {
    const listing = await request(`api/matches?ids=${ids.slice(from, from + IDS_PER_REQUEST)}`);
    matches.push(...listing.matches);
  }
  if (await followReplacements(matches)) return loadMyMatches();
  matches.sort((a, b) => Date.parse(b.created) - Date.parse(a.created));
  const tooOld = matches.filter((match) => match.result).slice(MOST_FINISHED);
  if (tooOld.length > 0) forgetMatches(tooOld.map((match) => match.id));
  return matches.filter((match) => !tooOld.includes(match));
}

/**
 * Calls a function now, and whenever this browser's matches may have changed.
 * @param {() => void} refresh
 */
export function keepFresh(refresh) {
  refresh();
  // Back brings the page out of the browser's cache as it was before the match.
  addEventListener("pageshow", (event) => {
    if (event.persisted) refresh();
  });
  addEventListener("storage", (event) => {
    if (event.key === "gamehall-seats") refresh();
  });
}
