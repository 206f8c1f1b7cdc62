// What a league's routes send, under the names that these pages know it by.

/**
 * @typedef {import("../messages.js").Standings} League
 * @typedef {import("../messages.js").Standing} Standing
 * @typedef {import("../messages.js").GameView} LeagueGame
 * @typedef {import("../messages.js").Point} Point
 */

export {};
