/** @import { Playback } from "./playback.js" */
/** @import { Click } from "./types.js" */
import { selectedCard } from "./hand.js";
import { forecastFor, isMyTurn, isPlaying, match, tileName } from "./match.js";
import { showRefusal } from "./notices.js";

const DOUBLE_CLICK_MS = 550;
/** The server drops some clicks in silence, so an answer is not awaited for ever. */
const ANSWER_MS = 1500;

const hasSelection = () => Boolean(match.selected || selectedCard() || match.view?.placing);

/**
 * Reports whether a click is two actions, a walk and an attack, which come back as a batch each.
 * @param {Click} click
 */
function walksAndAttacks({ tilex, tiley }) {
  const forecast = tilex && tiley ? forecastFor(tileName({ tilex, tiley })) : undefined;
  return forecast !== undefined && tileName(forecast.from) !== match.selected;
}

/**
 * Sends the player's clicks. The server drops a click made on an older board than its own, so each waits here for the
 * answer to the one before, and cuts short the animations of the player's own actions.
 */
export class Clicks {
  /** @type {Click[]} */
  #unsent = [];
  #answerTimer = 0;
  #batchesDue = 0;
  #turnEndedAt = -Infinity;
  #playback;
  #link;

  /**
   * @param {Playback} playback
   * @param {{send: (message: object) => void, changed: () => void}} link `changed` is told when `busy` may have
   */
  constructor(playback, link) {
    this.#playback = playback;
    this.#link = link;
  }

  /** Whether a click has yet to be answered. */
  get busy() {
    return this.#answerTimer !== 0;
  }

  /** @param {Click} click */
  add(click) {
    if (!isPlaying()) return;
    if (click.messagetype === "endTurnClicked") {
      if (performance.now() - this.#turnEndedAt < DOUBLE_CLICK_MS) return;
      if (this.#mayAct()) this.#turnEndedAt = performance.now();
    } else {
      this.#turnEndedAt = -Infinity;
    }
    this.#unsent.push(click);
    if (!this.busy) this.#sendNext();
  }

  /** Counts a batch towards the answer to the last click. */
  onBatch() {
    this.#batchesDue--;
    if (this.#batchesDue <= 0) this.#sendNext();
  }

  #sendNext() {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
    while (!this.busy && this.#unsent.length > 0) {
      const click = /** @type {Click} */ (this.#unsent.shift());
      this.#send(click);
    }
    this.#link.changed();
  }

  /** @param {Click} click */
  #send(click) {
    const cancels = click.messagetype === "otherClicked";
    if (!this.#mayAct()) {
      if (!cancels && !this.#isEnding()) showRefusal("Wait for your turn.");
      return;
    }
    if (cancels && !hasSelection()) return;
    this.#playback.fastForward();
    this.#batchesDue = walksAndAttacks(click) ? 2 : 1;
    this.#link.send({ ...click, seq: this.#playback.seq });
    this.#answerTimer = setTimeout(() => this.#sendNext(), ANSWER_MS);
  }

  clear() {
    this.#unsent = [];
    this.#batchesDue = 0;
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
