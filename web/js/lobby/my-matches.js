/** @import { Game, Seat } from "../seats.js" */
import { replayFile, replayPage } from "../addresses.js";
import { enterMatch, request } from "../api.js";
import { byId, element } from "../dom.js";
import { mySeats } from "../seats.js";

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
 * @property {{decks?: string[], opponent?: string}} [options]
 * @property {TacticsResult | PacManResult | null} result
 */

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
  if (mine.length > 1) return `Player ${seat}`;
  if (seat === mine[0].seat) return "You";
  return options?.opponent === "human" ? "A friend" : `Computer (${options?.opponent})`;
}

/**
 * Says how a match ended, as the holder of some of its seats would put it.
 * @param {Listed} match
 * @param {Seat[]} mine
 */
export function outcomeOf(match, mine) {
  const { result } = match;
  if (!result) return "";
  if ("score" in result)
    return `${result.phase === "won" ? "Won" : "Game over"}: ${result.score}, level ${result.level}`;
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
    return [
      element("a", { ...shared, class: "button watch", href: viewer }, "Watch replay"),
      element("a", { ...shared, class: "button download", href: replayFile(match.id), download: "" }, "Download"),
    ];
  }
  return mine.map((seat) => {
    const text = mine.length > 1 ? `Continue as player ${seat.seat}` : "Continue";
    const button = element("button", { ...shared, type: "button", class: "button primary continue" }, text);
    button.addEventListener("click", () => enterMatch(seat));
    return button;
  });
}

/**
 * @param {Listed} match
 * @param {Seat[]} mine this browser's seats in it
 * @param {Map<string, string>} mazes names by config
 */
function rowOf(match, mine, mazes) {
  const [first, second] = [1, 2].map((seat) => element("bdi", {}, nameOf(match, seat, mine)));
  const maze = mazes.get(match.config ?? "") ?? "your own maze";
  const title = match.game === "pacman" ? [`Pac-Man: ${titleOf(maze)}`] : ["Tactics: ", first, " v ", second];
  const details = [outcomeOf(match, mine), match.options?.decks?.map(titleOf).join(" v "), shortTime(match.created)];
  return element(
    "li",
    { "data-game": match.game },
    element(
      "p",
      { id: `about-${match.id}` },
      element("b", {}, ...title),
      element("small", {}, details.filter(Boolean).join(" · ")),
    ),
    element("div", { class: "actions" }, ...actionsOf(match, mine)),
  );
}

/**
 * Lists the matches that this browser has a seat in, and returns them, newest first.
 * @param {Map<string, string>} mazes names by config
 */
export async function showMyMatches(mazes) {
  const seats = mySeats().sort((a, b) => a.seat - b.seat);
  const ids = [...new Set(seats.map((seat) => seat.id))];
  /** @type {Listed[]} */
  let matches = [];
  if (ids.length > 0) {
    const listing = await request(`/api/matches?ids=${ids}`);
    matches = listing.matches;
  }
  matches.sort((a, b) => Date.parse(b.created) - Date.parse(a.created));

  const row = (/** @type {Listed} */ match) =>
    rowOf(
      match,
      seats.filter((seat) => seat.id === match.id),
      mazes,
    );
  byId("unfinished").replaceChildren(...matches.filter((match) => !match.result).map(row));
  byId("finished").replaceChildren(...matches.filter((match) => match.result).map(row));
  byId("matches-note").textContent = matches.length > 0 ? "" : "The matches that you play in this browser appear here.";
  return matches;
}
