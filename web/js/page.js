/**
 * Holds a page's one state. Only `change` changes it, and one function draws it.
 * @template {object} State
 */
export class Page {
  #state;
  /** @type {(state: State) => void} */
  #draw = () => {};
  /** @type {Promise<void> | undefined} */
  #drawing;

  /** @param {State} first */
  constructor(first) {
    this.#state = first;
  }

  /**
   * A handler reads this when it runs. A copy from when it was made may be out of date.
   * @returns {Readonly<State>}
   */
  get state() {
    return this.#state;
  }

  /** @param {(state: State) => void} draw is called now, and after every change */
  show(draw) {
    this.#draw = draw;
    draw(this.#state);
  }

  /**
   * Changes some of the state. Changes that come together are drawn once.
   * @param {Partial<State>} changes
   * @returns {Promise<void>} settles when they have been drawn
   */
  change(changes) {
    this.#state = { ...this.#state, ...changes };
    this.#drawing ??= Promise.resolve().then(() => {
      this.#drawing = undefined;
      this.#draw(this.#state);
    });
    return this.#drawing;
  }

  /**
   * Runs a task, and puts the reason in the state if it fails.
   * @param {keyof State} place where the page shows such a reason
   * @param {() => unknown} task
   */
  async attempt(place, task) {
    const say = (/** @type {string} */ text) => this.change(/** @type {Partial<State>} */ ({ [place]: text }));
    say("");
    try {
      await task();
    } catch (error) {
      await say(/** @type {Error} */ (error).message);
      document.querySelector("[role=alert]:not(:empty, .old-browser)")?.scrollIntoView({ block: "nearest" });
    }
  }
}
