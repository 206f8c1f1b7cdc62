import { FRAME_MS, HEIGHT, WIDTH } from "./types.js";

/** @import { Frame, Item } from "./types.js" */

/** How many frames the picture trails the newest: one to glide towards, and some for jitter. */
const TRAIL = 1.6;
/** Further behind than this, it skips ahead. */
const MOST_BEHIND = 8;
/** How gently it drifts back to the trail after a late or early frame. */
const SETTLE_MS = 400;

/** Plays the server's frames at the display's rate, gliding between them. */
export class Reel {
  /** @type {Frame[]} the frame on show, then those to come */
  #frames;
  #playhead;
  #arrivedAt = 0;
  #drawnAt = 0;
  #reach;

  /**
   * @param {Frame} first
   * @param {(frame: Frame) => void} reach called for each frame as the picture gets to it
   */
  constructor(first, reach) {
    this.#frames = [first];
    this.#playhead = first.frame;
    this.#reach = reach;
    reach(first);
  }

  /** The frame that a key pressed now is meant to come just before. */
  get nextFrame() {
    return Math.floor(this.#playhead) + 1;
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  add(frame, now) {
    this.#frames.push(frame);
    this.#arrivedAt = now;
    // A hidden tab draws nothing, and a server that lost its place goes back.
    if (Math.abs(frame.frame - this.#playhead) > MOST_BEHIND || frame.frame < this.#playhead) {
      this.#playhead = frame.frame;
      while (this.#frames.length > 1) this.#advance();
    }
  }

  #advance() {
    this.#frames.shift();
    this.#reach(this.#frames[0]);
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
    const wanted = newest + (now - this.#arrivedAt) / FRAME_MS - TRAIL;
    const steady = this.#playhead + elapsed / FRAME_MS;
    const drifted = steady + (wanted - steady) * Math.min(1, elapsed / SETTLE_MS);
    this.#playhead = Math.min(newest, Math.max(this.#playhead, drifted));
    while (this.#frames.length > 1 && this.#frames[1].frame <= this.#playhead) this.#advance();

    const [from, to] = this.#frames;
    if (!to || to.cut || to.actors.length !== from.actors.length) return from.actors;
    const part = (this.#playhead - from.frame) / (to.frame - from.frame);
    return to.actors.map(([sprite, x, y], i) => {
      const [, wasX, wasY] = from.actors[i];
      // An eaten ghost is at its start at once.
      return sprite === "eyes" ? [sprite, x, y] : [sprite, glide(wasX, x, part, WIDTH), glide(wasY, y, part, HEIGHT)];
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
