// The messages of /pacmanws; docs/api.md describes them.

/** @typedef {[sprite: string, x: number, y: number]} Item a sprite and its centre */
/** @typedef {{text: string, x: number, y: number, colour: string}} Label */
/** @typedef {{labels: Label[], icons: Item[], spoken: string, banner: string}} Overlay */
/** @typedef {{walls: Item[], pellets: Item[]}} Scenery */
/** @typedef {{paused: boolean, countdown: number, trouble?: string}} Status */

/**
 * How the screen differs from the last one.
 * @typedef {object} Frame
 * @property {number} frame
 * @property {Item[]} actors
 * @property {boolean} [cut] the actors jumped here
 * @property {number[]} [eaten] indexes into the scenery's pellets
 * @property {number[]} [laid]
 * @property {Overlay} [overlay]
 * @property {Status} [status]
 * @property {boolean} [over]
 */

/** @typedef {Frame & {messagetype: string, scenery: Scenery, bot?: string, name?: string, seat: number, length?: number}} Message */
/** @typedef {{name: string, dialect: string, levels: number, config: string}} Maze as /api/mazes gives it */

export const WIDTH = 448;
export const HEIGHT = 576;
export const FRAME_MS = 34;
