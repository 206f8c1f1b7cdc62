/** @import { Game } from "./seats.js" */

/**
 * A game's page is at its own name, but for the card game's, whose address the brief fixes.
 * @param {Game} game
 */
const pageOf = (game) => (game === "tactics" ? "game" : game);

/** @param {string} name */
export const parameter = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** The id of the match that this page shows, or "". */
export const currentMatch = () => parameter("match");

/** The id of the replay that this page shows, or "". */
export const currentReplay = () => parameter("replay");

/** The seat from which this page shows a card game's replay. */
export const replaySeat = () => (parameter("seat") === "2" ? 2 : 1);

/**
 * @param {Game} game
 * @param {string} id
 */
export const matchPage = (game, id) => `${pageOf(game)}?match=${encodeURIComponent(id)}`;

/**
 * @param {Game} game
 * @param {string} id
 * @param {number} [seat] whose hand to show
 */
export const replayPage = (game, id, seat) =>
  `${pageOf(game)}?replay=${encodeURIComponent(id)}${seat === 2 ? "&seat=2" : ""}`;

/** @param {string} id */
export const replayFile = (id) => `api/matches/${encodeURIComponent(id)}/replay`;

/**
 * @param {string} id a stored maze's
 * @param {string} title
 */
export const mazePage = (id, title) => `maze?${new URLSearchParams(title ? { id, title } : { id })}`;

/**
 * @param {string} id a finished card game's
 * @param {number} seat
 */
export const reviewPage = (id, seat) => `${replayPage("tactics", id, seat)}&review=1`;

/** @param {number} number */
export const puzzlePage = (number) => `learn?puzzle=${number}`;
