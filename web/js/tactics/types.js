// What the card game's pages read. docs/protocol.md has the socket's messages in full.

/** @import * as sent from "../messages.js" */

/**
 * @typedef {Pick<sent.Position, "tilex" | "tiley">} Position a column and a row, from 1
 * @typedef {sent.TacticsTerm} Term
 * @typedef {sent.EffectAnimation} Effect
 * @typedef {sent.Forecast} Forecast
 * @typedef {sent.Unit} Unit
 * @typedef {sent.Card} SentCard a card as the socket sends it
 * @typedef {sent.LeanView} View
 * @typedef {sent.LeanBatch} Batch
 * @typedef {sent.Commands[keyof sent.Commands]} Command
 * @typedef {{messagetype: string, position?: number, confirmed?: boolean, byTouch?: boolean} & Partial<Position>} Click
 */

/**
 * A function for some of the commands, by their names.
 * @template Answer
 * @typedef {{[Name in keyof sent.Commands]?: (command: sent.Commands[Name]) => Answer}} Handlers
 */

/**
 * @typedef {object} Card a card as /api/cards gives it, and as the pages draw it
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {number} cost
 * @property {string} text
 * @property {string} image
 * @property {number} [attack]
 * @property {number} [health]
 * @property {string[]} [keywords]
 * @property {string[]} [summons] the ids of the cards that its text names
 */

/**
 * @typedef {{id: string, name: string, about?: string, cards: string[], avatar?: string, crest: string}} Deck
 * @typedef {{cards: Card[], decks: Deck[], glossary: Term[], opponents: string[], defaultOpponent: string}} Catalogue
 */

/**
 * @typedef {{say: string, expect?: string[], reply?: string[]}} Step
 * @typedef {{id: string, title: string, about?: string, steps: Step[], done: string}} Lesson
 */

/**
 * @typedef {object} Options what a match was made with
 * @property {string[]} [decks]
 * @property {string[]} [deckNames] of those that are not built in
 * @property {string} [replaces] the match that this one took the place of
 * @property {string} [opponent]
 * @property {number} [turnSeconds]
 * @property {boolean} [guestChooses]
 * @property {boolean} [winThisTurn]
 * @property {Lesson} [lesson]
 * @property {{number: number, grade: number}} [puzzle]
 * @property {{replay: string, seq: number}} [retry]
 */

/**
 * @typedef {object} ReviewRow one turn, as its own player could see it
 * @property {number} seat
 * @property {number} round
 * @property {number} seq
 * @property {number} before
 * @property {number} after
 * @property {string} verdict
 * @property {boolean} missedWin
 * @property {string[]} [better]
 * @property {boolean} [unjudged]
 */

export {};
