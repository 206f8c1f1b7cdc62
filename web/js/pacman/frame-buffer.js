import { BRIEF_SCREEN, FRAME_MS } from "./types.js";

/** @import { Frame, Item, Size } from "./types.js" */

/** How many frames the picture is behind the newest: one to glide towards, and some for jitter. */
const DELAY_FRAMES = 1.6;
/** Further behind than this, it skips ahead. */
const MOST_BEHIND = 8;
/** How gently it returns to that delay after a late or early frame. */
const SETTLE_MS = 400;

/** Plays the server's frames at the display's rate, gliding between them. */
export class FrameBuffer {
  /** How many times faster than the game itself the frames go by. */
  rate = 1;
  /** @type {Frame[]} the frame on show, then those to come */
  #frames;
  /** Where the picture is, in frames. It has a fraction while it is between two. */
  #position;
  #arrivedAt = 0;
  #drawnAt = 0;
  #onFrame;
  /** @type {Size} that of the frame on show */
  #screen;

  /**
   * @param {Frame} first
   * @param {(frame: Frame) => void} onFrame called for each frame as the picture gets to it
   */
  constructor(first, onFrame) {
    this.#frames = [first];
    this.#position = first.frame;
    this.#onFrame = onFrame;
    this.#screen = first.scenery ?? BRIEF_SCREEN;
    onFrame(first);
  }

  /** The frame on show, the one that comes next if it has arrived, and how far the picture is towards that. */
  get between() {
    const [from, to] = this.#frames;
    const part = to && to.frame > from.frame ? (this.#position - from.frame) / (to.frame - from.frame) : 0;
    return { from, to, part };
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  add(frame, now) {
    // A late key can end the game some frames ago, and a server that has restarted goes back too.
    const wentBack = frame.frame < this.#frames[this.#frames.length - 1].frame;
    this.#frames.push(frame);
    this.#arrivedAt = now;
    // A hidden tab draws nothing, so it falls behind.
    const farBehind = frame.frame - this.#position > MOST_BEHIND * this.#framesPerMessage;
    if (wentBack || farBehind) this.skipToNewest();
  }

  skipToNewest() {
    while (this.#frames.length > 1) this.#advance();
    this.#position = this.#frames[0].frame;
  }

  /** How many frames lie between two messages: a fast replay skips some, and a slow one sends less often. */
  get #framesPerMessage() {
    return Math.max(this.rate, 1);
  }

  #advance() {
    this.#frames.shift();
    this.#screen = this.#frames[0].scenery ?? this.#screen;
    this.#onFrame(this.#frames[0]);
  }

  /**
   * Moves on to a time, and returns where the actors are then.
   * @param {number} now
   * @returns {Item[]}
   */
  actorsAt(now) {
    const elapsed = Math.max(0, now - this.#drawnAt);
    this.#drawnAt = now;
    const newest = this.#frames[this.#frames.length - 1].frame;
    const frameMs = FRAME_MS / this.rate;
    const wanted = newest + (now - this.#arrivedAt) / frameMs - DELAY_FRAMES * this.#framesPerMessage;
    const steady = this.#position + elapsed / frameMs;
    const drifted = steady + (wanted - steady) * Math.min(1, elapsed / SETTLE_MS);
    this.#position = Math.min(newest, Math.max(this.#position, drifted));
    while (this.#frames.length > 1 && this.#frames[1].frame <= this.#position) this.#advance();

    const { from, to, part } = this.between;
    if (!to || to.cut || to.actors.length !== from.actors.length) return from.actors;
    const { width, height } = this.#screen;
    return to.actors.map(([sprite, x, y], i) => {
      const [, wasX, wasY] = from.actors[i];
      // An eaten ghost is at its start at once.
      return sprite === "eyes" ? [sprite, x, y] : [sprite, glide(wasX, x, part, width), glide(wasY, y, part, height)];
    });
  }
}

/**
 * Goes part of the way between two coordinates, by the tunnel if that is shorter.
 * @param {number} from
 * @param {number} to
 * @param {number} part
 * @param {number} size
 */
function glide(from, to, part, size) {
  const way = to - from - size * Math.round((to - from) / size);
  return (from + way * part + size) % size;
}
