// The messages of /pacmanws, under the names that this page knows them by; docs/api.md describes them.

/** @import * as sent from "../messages.js" */

/**
 * @typedef {sent.FrameMessage["actors"][number]} Item a sprite and its centre
 * @typedef {sent.SceneryMessage} Scenery
 * @typedef {sent.Stage} Stage
 * @typedef {sent.Status} Status
 * @typedef {sent.OverlayMessage} Overlay
 * @typedef {sent.ThoughtsMessage} Thoughts
 */

/**
 * The overlay and the steering are sent only when they change, and the page carries them on to the frames that follow.
 * @typedef {Omit<sent.FrameMessage, "messagetype"> & {overlay: Overlay, steering: sent.Steering, thoughts?: Thoughts}} Frame
 * @typedef {sent.FirstMessage & Frame & {messagetype: "view"}} Opening
 * @typedef {Opening | (sent.FrameMessage & {messagetype: "frame"}) | (Thoughts & {messagetype: "thoughts"})} Message
 */

/** @typedef {{name: string, dialect: string, levels: number, config: string}} Maze as /api/mazes gives it */

/** @typedef {{width: number, height: number}} Size */

/** The screen of the brief's maps, in pixels. No maze has a smaller one. */
export const BRIEF_SCREEN = { width: 448, height: 576 };
export const CELL = 16;
export const FRAME_MS = 34;
