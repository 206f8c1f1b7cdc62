/**
 * @typedef {{time: string, rating: number, version: number}} Point
 * @typedef {{match: string, names: string[], began: string, rated: boolean, result?: string}} LeagueGame
 */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} name
 * @property {number} wins
 * @property {number} losses
 * @property {number} forfeits
 * @property {number} rating
 * @property {number} margin
 * @property {number} version
 * @property {boolean} online
 * @property {boolean} [builtIn]
 * @property {string} [problem]
 * @property {Point[]} [history]
 */

/**
 * @typedef {object} League
 * @property {string} name
 * @property {import("../seats.js").Game} game
 * @property {string} title
 * @property {string} about
 * @property {string} [warning]
 * @property {number} seats
 * @property {number} moveSeconds
 * @property {number} gamesPerVersion
 * @property {boolean} closed
 * @property {boolean} [full]
 * @property {number} games
 * @property {Standing[]} bots
 * @property {LeagueGame[]} playing
 * @property {LeagueGame[]} latest
 */

export {};
