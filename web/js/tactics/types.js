// The parts of the server's messages that this client reads. docs/protocol.md has them in full.

/**
 * @typedef {{tilex: number, tiley: number}} Position a column and a row, from 1
 * @typedef {{id: string, name: string, meaning: string}} Term
 * @typedef {{name: string, animationTextures: string[]}} Effect
 * @typedef {{tile: Position, from: Position, attackerHealth: number, defenderHealth: number}} Forecast
 */

/**
 * @typedef {object} Unit
 * @property {number} id
 * @property {number} owner
 * @property {string} card
 * @property {string} name
 * @property {number} attack
 * @property {number} health
 * @property {number} maxHealth
 * @property {string[]} keywords
 * @property {boolean} stunned
 * @property {number} charges
 * @property {string} [artifact] the id of the card that gave the charges
 * @property {boolean} [dispelled] whether it has lost its card's abilities
 * @property {string} animation
 * @property {{allFrames: string[]}} animations
 * @property {{reflected: boolean}} correction
 */

/**
 * @typedef {object} SentCard a card as the socket sends it
 * @property {string} card
 * @property {string} cardname
 * @property {string} kind
 * @property {number} manacost
 * @property {string} text
 * @property {{animationFrames: string[]}} miniCard
 * @property {{attack: number, health: number}} bigCard
 * @property {string[]} [summons]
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
 * @typedef {object} View
 * @property {{handCount: number, deckCount: number, deckId?: string}[]} players
 * @property {{card: string, left: number}} [placing]
 * @property {string[]} legal
 */

/**
 * @typedef {{messagetype: string, ms?: number} & Record<string, any>} Command
 * @typedef {{seq: number, commands: Command[] | null, view?: View}} Batch
 * @typedef {{messagetype: string, position?: number, confirmed?: boolean, byTouch?: boolean} & Partial<Position>} Click
 */

/**
 * @typedef {{say: string, expect?: string[], reply?: string[]}} Step
 * @typedef {{id: string, title: string, about?: string, steps: Step[], done: string}} Lesson
 */

/**
 * @typedef {object} Options what a match was made with
 * @property {string[]} [decks]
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
