/** @import { Game, Seat } from "../seats.js" */
/** @import { Options } from "../tactics/types.js" */
import { replayFile, replayPage, reviewPage } from "../addresses.js";
import { request } from "../api.js";
import { Checker } from "../checker.js";
import { view } from "../dom.js";
import { button, capitalised, shortTime } from "../parts.js";
import { forgetMatches, mySeats, seatsIn, seatThings } from "../seats.js";
import { enterMatch } from "../starting.js";
import { followReplacement } from "../tactics/replacement.js";
import { things } from "../things/things.js";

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
const ENDINGS = {
  conceded: " by concession",
  "deck-empty": " on an empty deck",
  forfeit: " by forfeit",
  "over-limit": " at the limit on a game's length",
};

/** @type {Record<string, string>} for a game that nobody won */
const NO_WINNER = { "called-off": "Called off", replaced: "Moved to another match", forfeit: "Both sides forfeited" };

/**
 * @param {Listed} match
 * @param {number} seat
 * @param {Seat[]} mine
 */
function nameOf({ names, options, result, seated }, seat, mine) {
  if (names[seat - 1]) return names[seat - 1];
  if (mine.length > 1) return COLOURS[seat - 1];
  if (seat === mine[0].seat) return "You";
  if (options?.opponent !== "human") return `Computer (${options?.opponent})`;
  return result && seated < 2 ? "Empty seat" : "A friend";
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
  if (!["tactics", "pacman"].includes(match.game)) return "Finished";
  if ("score" in result) {
    const won = match.options?.bot ? "The computer won" : "Won";
    return `${result.phase === "won" ? won : "Game over"}: ${result.score}, level ${result.level}`;
  }
  if (result.winner === 0) return NO_WINNER[result.ending];
  if (match.options?.winThisTurn) return result.winner === mine[0].seat ? "Solved" : "Not solved";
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
    const review = view("a", { ...shared, class: "button", href: reviewPage(match.id, mine[0].seat) }, "Review");
    return [
      view("a", { ...shared, class: "button watch", href: viewer }, "Watch replay"),
      ...(match.game === "tactics" ? [review] : []),
      view("a", { ...shared, class: "button download", href: replayFile(match.id), download: "" }, "Download"),
    ];
  }
  return mine.map((seat) => {
    const text = mine.length > 1 ? `Continue as ${nameOf(match, seat.seat, mine)}` : "Continue";
    return button({ ...shared, class: "primary continue", onclick: () => enterMatch(seat) }, text);
  });
}

/** @typedef {{mazes: Map<string, string>, decks: Map<string, string>}} Names of mazes by config, and of decks by id */

/**
 * Says what a card game started from.
 * @param {Options} options
 * @param {Names} names
 */
export function startOf({ decks = [], deckNames = [], lesson, puzzle, retry }, names) {
  if (lesson) return `Lesson: ${lesson.title}`;
  if (puzzle) return `Puzzle ${puzzle.number}`;
  if (retry) return "A second try";
  // A deck that is brought into a match gets a number if its id is taken there.
  const nameOfDeck = (/** @type {string} */ id) => names.decks.get(id) ?? names.decks.get(id.replace(/-\d+$/, ""));
  return decks.flatMap((id, i) => (id ? [deckNames[i] || nameOfDeck(id) || "A home-made deck"] : [])).join(" v ");
}

/**
 * @param {Listed} match
 * @param {Seat[]} mine
 * @param {Names} names
 */
function titleOf(match, mine, names) {
  const { game, config = "", options } = match;
  const player = (/** @type {number} */ seat) => view("bdi", {}, nameOf(match, seat, mine));
  if (game === "tactics") return ["Tactics: ", player(1), " v ", player(2)];
  if (game !== "pacman") return capitalised(game);
  const maze = capitalised(names.mazes.get(config) ?? options?.title ?? "your own maze");
  return [
    "Pac-Man: ",
    view("bdi", {}, maze),
    options?.bot && ", steered by the computer",
    options?.practice && ", practice",
  ];
}

/**
 * A match's row of a list.
 * @param {Listed} match
 * @param {Names} names
 */
export function rowOf(match, names) {
  const mine = seatsIn(match.id);
  const about = `about-${match.id}`;
  const details = [outcomeOf(match, mine), startOf(match.options ?? {}, names), shortTime(match.created)];
  const remove = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1) return; // a double click is not meant for the next row
    for (const thing of seatThings([match.id])) things.delete(thing);
  };
  return view(
    "li",
    { key: match.id, "data-game": match.game },
    view(
      "p",
      { id: about },
      view("b", {}, titleOf(match, mine, names)),
      view("small", {}, details.filter(Boolean).join(" · ")),
    ),
    view(
      "div",
      { class: "actions" },
      actionsOf(match, mine),
      button({ class: "remove", "aria-describedby": about, onclick: remove }, "Remove"),
    ),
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
  const moves = endedAtOnce.map(({ id }) => followReplacement(id, seatsIn(id)[0]?.token).catch(() => undefined));
  return (await Promise.all(moves)).some(Boolean);
}

/**
 * Returns the matches that the player has a seat in, newest first.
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
 * Keeps a page told of the player's matches, as their seats come and go.
 * @param {(matches: Listed[] | undefined, trouble?: string) => void} tell
 */
export function followMyMatches(tell) {
  let visits = 0;
  /** @type {Listed[] | undefined} */
  let listed;
  // A seat can go before the server has answered again.
  const held = () => listed?.filter(({ id }) => seatsIn(id).length > 0);
  const checker = new Checker(loadMyMatches, ({ answer, trouble }) => {
    listed = answer;
    tell(held(), trouble);
  });
  const look = () => {
    if (things.loaded || things.trouble) checker.want(JSON.stringify([visits, mySeats()]));
    tell(held(), things.loaded ? "" : things.trouble);
  };
  things.watch(look);
  // A match may have gone on while this page was out of sight.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) visits++;
  });
}
