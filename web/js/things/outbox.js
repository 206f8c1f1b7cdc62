// Changes wait in the browser's storage until the server has them, so that a reload or an outage loses none.
// Each has a key of its own, so no tab can write over another's.

/** @import { Change } from "../messages.js" */

/** @typedef {Change & {made: number}} Unsent `made` puts the changes of all tabs in order */

export const OUTBOX_PREFIX = "gamehall-unsent-";

/** @param {Pick<Change, "stamp">} change */
export const nameOf = ({ stamp }) => `${stamp.writer}-${stamp.number}`;

export class Outbox {
  /** @type {Map<string, Unsent>} those that storage was too full or too locked to take */
  #onlyHere = new Map();

  /** Whether everything in it would outlive this page. */
  get isDurable() {
    return this.#onlyHere.size === 0;
  }

  /** @param {Unsent} change */
  add(change) {
    try {
      localStorage.setItem(OUTBOX_PREFIX + nameOf(change), JSON.stringify(change));
    } catch {
      this.#onlyHere.set(nameOf(change), change);
    }
  }

  /** @param {Change} change */
  remove(change) {
    this.#onlyHere.delete(nameOf(change));
    try {
      localStorage.removeItem(OUTBOX_PREFIX + nameOf(change));
    } catch {
      // Storage is blocked, so it was never there.
    }
  }

  /** @returns {Unsent[]} the changes of every tab, open or closed, oldest first */
  all() {
    return [...stored(), ...this.#onlyHere.values()].sort((a, b) => a.made - b.made);
  }
}

/** @returns {Unsent[]} */
function stored() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(OUTBOX_PREFIX))
      .flatMap(read);
  } catch {
    return []; // storage is blocked
  }
}

/**
 * @param {string} key
 * @returns {Unsent[]} nothing if it is damaged, or another tab has just sent it
 */
function read(key) {
  try {
    const change = JSON.parse(localStorage.getItem(key) ?? "");
    return key === OUTBOX_PREFIX + nameOf(change) ? [change] : [];
  } catch {
    return [];
  }
}
