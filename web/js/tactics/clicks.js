/** @import { Playback } from "./playback.js" */
/** @import { Click } from "./types.js" */
import { forecastFor, isMyTurn, isPlaying, match, selectedCard, tileName } from "./match.js";
import { showRefusal } from "./notices.js";
import { pieceAt } from "./units.js";

const DOUBLE_CLICK_MS = 550;
/** The server drops some clicks in silence, so an answer is not awaited for ever. */
const ANSWER_MS = 1500;

const hasSelection = () => Boolean(match().selected || selectedCard() || match().view?.placing);

/**
 * Reports whether a click is two actions, a walk and an attack, which come back as a batch each.
 * @param {Click} click
 */
function walksAndAttacks({ tilex, tiley }) {
  const forecast = tilex && tiley ? forecastFor(tileName({ tilex, tiley })) : undefined;
  return forecast !== undefined && tileName(forecast.from) !== match().selected;
}

/**
 * Reports whether a click is on an enemy only to read it. A finger has no other way to point, so for it that is so
 * unless the enemy is a target.
 * @param {Click} click
 */
function readsEnemy({ tilex, tiley, byTouch }) {
  const name = tilex && tiley ? tileName({ tilex, tiley }) : "";
  const piece = pieceAt(name);
  if (!piece || piece.unit.owner === match().seat) return false;
  return byTouch ? match().lights[name] !== "target" : !hasSelection();
}

/** Returns what ending the turn now would cost the player, or "". */
export function endTurnWarning() {
  const { players, placing } = match().view ?? {};
  if (match().options?.winThisTurn) return "You have not won yet, so this gives up the puzzle.";
  if (players?.[match().seat - 1].deckCount === 0) return "Your deck is empty, so you will lose when you have to draw.";
  if (!placing) return "";
  const card = match().cards.get(placing.card);
  if (card?.kind !== "spell") return `${card?.name} has no target yet, so its Opening Gambit will be lost.`;
  return `${card.name} can still be placed ${placing.left} more ${placing.left === 1 ? "time" : "times"}. The rest will be lost.`;
}

/**
 * What the clicks go through.
 * @typedef {object} Link
 * @property {() => boolean} connected
 * @property {(message: object) => void} send
 * @property {() => void} changed told when `busy` may have
 * @property {(warning: string) => void} confirm asks before a turn ends at a cost; a yes is the click again, `confirmed`
 */

/**
 * Sends the player's clicks. The server drops a click made on an older board than its own, so each waits here for the
 * answer to the one before, and cuts short the animations of the player's own actions.
 */
export class Clicks {
  /** @type {Click[]} */
  #unsent = [];
  #answerTimer = 0;
  #batchesDue = 0;
  /** @type {number | undefined} the seq of the board on which a click was made that has had no answer */
  #unansweredOn;
  #turnEndedAt = -Infinity;
  #playback;
  #link;

  /**
   * @param {Playback} playback
   * @param {Link} link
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
    this.#unansweredOn = undefined;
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
      const reads = readsEnemy(click) || click.byTouch;
      if (!cancels && !reads && !this.#isEnding()) showRefusal("Wait for your turn.");
      return;
    }
    if (cancels && !hasSelection()) return;
    if (!this.#link.connected()) {
      showRefusal("That was not sent. Try again once the connection is back.", 4);
      return;
    }
    this.#playback.fastForward();
    if (readsEnemy(click)) return;
    const warning = click.messagetype === "endTurnClicked" && !click.confirmed ? endTurnWarning() : "";
    if (warning) {
      this.#turnEndedAt = -Infinity;
      this.#link.confirm(warning);
      return;
    }
    this.#unansweredOn = this.#playback.seq;
    this.#batchesDue = walksAndAttacks(click) ? 2 : 1;
    this.#link.send({ ...click, seq: this.#playback.seq });
    this.#answerTimer = setTimeout(() => this.#sendNext(), ANSWER_MS);
  }

  /** Forgets the clicks of a connection that has ended. */
  clear() {
    this.#unsent = [];
    this.#batchesDue = 0;
  }

  /**
   * Says so if a click was lost with the last connection.
   * @param {number} seq where the new one finds the game
   */
  reportLoss(seq) {
    if (this.#unansweredOn === seq) showRefusal("Your last click was lost with the connection. Make it again.", 6);
  }

  #isEnding() {
    return match().over || this.#playback.waiting.some((command) => command.messagetype === "showResult");
  }

  #mayAct() {
    const passesTurn = this.#playback.waiting.some(
      (command) => command.messagetype === "setTurn" && "seat" in command && command.seat !== match().seat,
    );
    return isMyTurn() && !passesTurn && !this.#isEnding();
  }
}
