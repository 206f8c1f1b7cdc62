// The messages of /pacmanws; docs/api.md describes them.

/** @typedef {[sprite: string, x: number, y: number]} Item a sprite and its centre */
/** @typedef {{text: string, x: number, y: number, colour: string}} Label */
/** @typedef {{x: number, y: number, width: number, height: number}} Stage the part of the screen that is shown */
/** @typedef {{walls: Item[], pellets: Item[], stage: Stage, exits: string}} Scenery */
/** @typedef {{paused: boolean, countdown: number, trouble?: string, slowdown?: number}} Status */
/** @typedef {{facing: string, wanted: string, keyFrame: number}} Steering */
/** @typedef {{colour: string, target: [number, number] | null, route: [number, number][]}} GhostThought */
/** @typedef {{frame: number, mode: string, framesLeft: number, ghosts: GhostThought[]}} Thoughts */

/**
 * @typedef {object} Overlay
 * @property {Label[]} labels
 * @property {Item[]} icons
 * @property {string} spoken
 * @property {string} banner
 * @property {number} score
 * @property {number} lives
 * @property {number} level
 * @property {number} levels
 * @property {number} speed Pac-Man's, in thousandths of a pixel a frame
 * @property {number} bonus the points for the ghost that was eaten last
 */

/**
 * How the screen differs from the last one.
 * @typedef {object} Frame
 * @property {number} frame
 * @property {Item[]} actors
 * @property {boolean} [cut] the actors jumped here
 * @property {number[]} [eaten] indexes into the scenery's pellets
 * @property {number[]} [laid]
 * @property {Scenery} [scenery]
 * @property {Overlay} overlay sent only when it changes; the page carries it on to the frames that follow
 * @property {Steering} steering likewise
 * @property {Thoughts} [thoughts] which come in a message of their own
 * @property {Status} [status]
 * @property {boolean} [over]
 */

/**
 * What the first message has besides a frame.
 * @typedef {{seat: number, bot?: string, name?: string, config?: string, practice?: boolean, length?: number}} Opening
 * @typedef {Frame & Opening & {messagetype: string}} Message
 */

/** @typedef {{name: string, dialect: string, levels: number, config: string}} Maze as /api/mazes gives it */

export const WIDTH = 448;
export const HEIGHT = 576;
export const CELL = 16;
export const FRAME_MS = 34;
