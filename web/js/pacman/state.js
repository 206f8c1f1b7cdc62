// The state of Pac-Man's page, but for the picture itself, which is played on the canvas.

/** @import { Note } from "../bot-notes.js" */
/** @import { Handout } from "../dialogs.js" */
/** @import { Seat } from "../seats.js" */
/** @import { Shot } from "./camera.js" */
/** @import { Opening, Overlay, Status, Thoughts } from "./types.js" */
import { Page } from "../page.js";
import { FIRST_BAR } from "../replay-bar.js";

export const page = new Page({
  /** The first message of the connection, which says whose game it is. */
  opening: /** @type {Opening | undefined} */ (undefined),
  /** The frame on show, and what it says. */
  frame: 0,
  overlay: /** @type {Overlay | undefined} */ (undefined),
  thoughts: /** @type {Thoughts | undefined} */ (undefined),
  over: false,
  status: /** @type {Status} */ ({ paused: false, countdown: 0 }),
  /** The best score on this maze, once it is known. */
  best: /** @type {number | undefined} */ (undefined),
  /** Why the connection is down, or a new game could not start. */
  trouble: /** @type {{text: string, detail?: string} | undefined} */ (undefined),
  showsThoughts: false,
  /** How much of the maze is on show, and what the player has asked for, if anything. */
  shot: /** @type {Shot | undefined} */ (undefined),
  wantsToFollow: /** @type {boolean | undefined} */ (undefined),
  /** Those that the player holds, if this tab is only watching. */
  heldSeats: /** @type {Seat[]} */ ([]),
  notes: /** @type {Note[] | undefined} */ (undefined),
  handout: /** @type {Handout | undefined} */ (undefined),
  bar: FIRST_BAR,
});

/** @param {string} reason the server's, if it gave one */
export const showLost = (reason) =>
  page.change({ trouble: { text: "RECONNECTING", detail: reason || "The connection is lost." } });

/** @param {string} [text] none clears it */
export const showTrouble = (text) => page.change({ trouble: text ? { text } : undefined });

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;
