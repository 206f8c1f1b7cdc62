/** @import { Batch, Command, Handlers } from "./types.js" */
import { speed, withoutMotion } from "./motion.js";

/**
 * Gives a command to the handler with its name. As the protocol asks, an unknown one is ignored.
 * @template Answer
 * @param {Handlers<Answer>} handlers
 * @param {Command} command
 * @returns {Answer | undefined}
 */
export const handle = (handlers, command) =>
  /** @type {Record<string, Function>} */ (handlers)[command.messagetype]?.(command);

/**
 * @typedef {object} Screen
 * @property {(command: Command) => void} run
 * @property {(batch: Batch) => void} finish all of a batch's commands have been shown
 * @property {() => void} refresh called before each pause
 */

/** Shows batches strictly in order, giving each command its time. */
export class Playback {
  /** The seq of the last batch that has been shown in full. */
  seq = 0;
  /** @type {{batch: Batch, commands: Command[]}[]} */
  #queue = [];
  #timer = 0;
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** @param {Batch} batch */
  add(batch) {
    this.#queue.push({ batch, commands: [...(batch.commands ?? [])] });
    if (!this.#timer) this.#play();
  }

  get busy() {
    return this.#queue.length > 0;
  }

  /** @returns {Command[]} the commands that are still to be shown */
  get waiting() {
    return this.#queue.flatMap(({ commands }) => commands);
  }

  /** Shows all that is waiting, at once. */
  fastForward() {
    if (this.#timer) withoutMotion(() => this.#play({ pausing: false }));
  }

  clear() {
    this.#stop();
    this.#queue = [];
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  // A hidden tab's timers are throttled, so pausing there would leave it far behind.
  #play({ pausing } = { pausing: !document.hidden }) {
    this.#stop();
    while (this.#queue.length > 0 && !this.#timer) {
      const { batch, commands } = this.#queue[0];
      const command = commands.shift();
      if (command) {
        this.#screen.run(command);
        if (pausing && command.ms) this.#timer = setTimeout(() => this.#play(), command.ms / speed());
      } else {
        this.#queue.shift();
        this.seq = batch.seq;
        this.#screen.finish(batch);
      }
    }
    this.#screen.refresh();
  }
}
