import { loadPreference, savePreference } from "./preferences.js";

const MOST_STEPS = 200;

/**
 * Something that is being edited. It is saved in the browser at each change, and changes can be undone.
 * @template T
 */
export class Undoable {
  /** @type {T} */
  now;
  /** @type {T[]} */
  #past = [];
  /** @type {T[]} */
  #future = [];
  #key;
  #onChange;

  /**
   * @param {string} key where it is saved
   * @param {(saved: any) => T} restore returns what to start with, given what was saved, if anything
   * @param {() => void} onChange
   */
  constructor(key, restore, onChange) {
    this.#key = key;
    this.#onChange = onChange;
    let saved;
    try {
      saved = JSON.parse(loadPreference(key));
    } catch {
      // Nothing was saved, or it is damaged.
    }
    this.now = restore(saved);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {T} next
   * @param {boolean} [sameStep] has one undo take back this change and the last together
   * @returns {boolean} whether it was a change
   */
  change(next, sameStep = false) {
    if (JSON.stringify(next) === JSON.stringify(this.now)) return false;
    if (!sameStep) this.#past = [...this.#past.slice(-MOST_STEPS), this.now];
    this.#future = [];
    this.#show(next);
    return true;
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /**
   * @param {T[]} from
   * @param {T[]} to
   */
  #move(from, to) {
    const next = from.pop();
    if (next === undefined) return;
    to.push(this.now);
    this.#show(next);
  }

  /** @param {T} next */
  #show(next) {
    this.now = next;
    savePreference(this.#key, JSON.stringify(next));
    this.#onChange();
  }
}
