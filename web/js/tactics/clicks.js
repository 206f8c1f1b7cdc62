/** @import { Playback } from "./playback.js" */
/** @import { Click } from "./types.js" */
import { isMyTurn, match } from "./match.js";
import { showRefusal } from "./notices.js";

const DOUBLE_CLICK_MS = 550;
/** The server drops some clicks in silence, so an answer is not awaited for ever. */
const ANSWER_MS = 1500;

/**
 * Sends the player's clicks. The server drops a click made on an older board than its own, so each waits here for the
 * answer to the one before, and cuts short the animations of the player's own actions.
 */
export class Clicks {
  /** @type {Click[]} */
  #held = [];
  #answerTimer = 0;
  #turnEndedAt = -Infinity;
  #playback;
  #send;

  /**
   * @param {Playback} playback
   * @param {(message: object) => void} send
   */
  constructor(playback, send) {
    this.#playback = playback;
    this.#send = send;
  }

  /** @param {Click} click */
  add(click) {
    if (match.seat === 0 || match.over) return;
    if (click.messagetype === "endTurnClicked") {
      if (performance.now() - this.#turnEndedAt < DOUBLE_CLICK_MS) return;
      if (this.#mayAct()) this.#turnEndedAt = performance.now();
    }
    this.#held.push(click);
    if (!this.#answerTimer) this.sendNext();
  }

  /** Goes on to the next click, now that the last has been answered. */
  sendNext() {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
    const click = this.#held.shift();
    if (!click) return;
    if (!this.#mayAct()) {
      this.clear();
      if (click.messagetype !== "otherClicked" && !this.#isEnding()) showRefusal("Wait for your turn.");
      return;
    }
    this.#playback.fastForward();
    this.#send({ ...click, seq: this.#playback.seq });
    this.#answerTimer = setTimeout(() => this.sendNext(), ANSWER_MS);
  }

  clear() {
    this.#held = [];
  }

  #isEnding() {
    return match.over || this.#playback.waiting.some((command) => command.messagetype === "showResult");
  }

  #mayAct() {
    const passesTurn = this.#playback.waiting.some(
      (command) => command.messagetype === "setTurn" && command.seat !== match.seat,
    );
    return isMyTurn() && !passesTurn && !this.#isEnding();
  }
}
