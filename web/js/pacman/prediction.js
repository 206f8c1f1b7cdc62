/** @import { Lanes, Mover } from "./movement.js" */
/** @import { Frame } from "./types.js" */
import { advance, PIXEL, reverseOf, toCentre } from "./movement.js";
import { BRIEF_SCREEN } from "./types.js";

/** After this many frames a key that the server has not confirmed is taken for lost. */
const GIVE_UP_FRAMES = 30;
/** A turn that would move him back by more than this is left for the next frame. */
const UNSEEN_JUMP = 1.5 * PIXEL;

/**
 * Returns Pac-Man as the server has him in a frame.
 * @param {Frame} frame
 * @returns {Mover}
 */
function told({ actors, steering: { facing, wanted } }) {
  const [, x, y] = actors[0] ?? ["", 0, 0];
  return { x: Math.round(x * PIXEL), y: Math.round(y * PIXEL), facing, wanted };
}

/**
 * Moves the player's own Pac-Man by their keys at once. The frames that are already on their way were played without
 * those keys, so his place in them is passed over until one comes that has them. The server stays the judge.
 */
export class Prediction {
  /** Whether the frame on show was played without a key that is due by now. */
  guessing = false;
  /** @type {{frame: number, key: string}[]} those that the server has not confirmed, in order */
  #keys = [];
  #frame;
  #mover;
  /** @type {Lanes} */
  lanes = { exits: "", ...BRIEF_SCREEN };

  /** @param {Frame} first */
  constructor(first) {
    this.#frame = first;
    this.#mover = told(first);
  }

  /**
   * Takes a key, and returns the frame to send with it.
   * @param {string} key
   * @param {number} part how far the picture is towards the next frame, from 0 to 1
   * @param {Frame} [next]
   */
  press(key, part, next) {
    const shown = this.at(part, next);
    const nextFrame = this.#frame.frame + 1;
    const press = { frame: Math.max(nextFrame, this.#keys.at(-1)?.frame ?? 0), key };
    this.#keys.push(press);
    // Part of the next frame has been drawn already. If he has passed the corner in it, he must not be pulled back.
    const turned = this.at(part, next);
    const jump = Math.abs(turned.x - shown.x) + Math.abs(turned.y - shown.y);
    if (jump > UNSEEN_JUMP && toCentre(shown) > 0 && key !== reverseOf(shown.facing)) press.frame++;
    return press.frame;
  }

  /**
   * Moves on to a frame that the picture has reached.
   * @param {Frame} frame
   * @returns {number[]} the cells that he has entered, if that is still a guess
   */
  reach(frame) {
    const steps = frame.frame - this.#frame.frame;
    const lastDue = this.#keys.findLast((press) => press.frame <= frame.frame);
    const { keyFrame, wanted } = frame.steering;
    const heard = !lastDue || keyFrame > lastDue.frame || (keyFrame === lastDue.frame && wanted === lastDue.key);
    const lost = lastDue && frame.frame - lastDue.frame > GIVE_UP_FRAMES;
    this.guessing = !heard && !lost && !frame.cut && (steps === 0 || steps === 1);
    const guess = steps === 1 ? this.#step(1, frame) : { mover: this.#mover, cells: [] };
    this.#frame = frame;
    if (this.guessing) {
      this.#mover = guess.mover;
      return guess.cells;
    }
    this.#mover = told(frame);
    this.#keys = steps < 0 ? [] : this.#keys.filter((press) => press.frame > frame.frame);
    return [];
  }

  /**
   * Returns where he is, part of the way to the next frame. His `wanted` is the last key of all.
   * @param {number} part
   * @param {Frame} [next]
   */
  at(part, next) {
    const mover = next && next.frame > this.#frame.frame ? this.#step(part, next).mover : this.#mover;
    return { ...mover, wanted: this.#keys.at(-1)?.key ?? mover.wanted };
  }

  /**
   * @param {number} part
   * @param {Frame} next
   */
  #step(part, next) {
    const press = this.#keys.findLast(({ frame }) => frame <= this.#frame.frame + 1);
    const mover = { ...this.#mover, wanted: press?.key ?? this.#mover.wanted };
    const moves = next.overlay.banner === "" && !next.cut;
    return moves ? advance(mover, Math.round(part * next.overlay.speed), this.lanes) : { mover, cells: [] };
  }
}
