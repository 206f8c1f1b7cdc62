/** @import { Thing } from "../messages.js" */
/** @import { Things } from "./things.js" */

const MOST_STEPS = 200;

/** @typedef {Pick<Thing, "kind" | "id">} Named */

/** Changes things so that the changes can be undone. It never undoes what was done in another tab or on another device. */
export class History {
  /** @type {Map<string, {past: unknown[], future: unknown[], now: string, step?: string}>} */
  #byId = new Map();
  #things;

  /** @param {Things} things */
  constructor(things) {
    this.#things = things;
  }

  /**
   * Returns a thing's steps. They start afresh if it is not as this page left it.
   * @param {Named} thing
   */
  #stepsOf(thing) {
    const now = JSON.stringify(this.#things.find(thing)?.data);
    const known = this.#byId.get(thing.id);
    const steps = known && known.now === now ? known : { past: [], future: [], now };
    this.#byId.set(thing.id, steps);
    return steps;
  }

  /**
   * @param {Named} thing
   * @param {unknown} data
   * @param {string} [step] changes in a row that give the same one, such as a field's name, are undone together
   */
  change(thing, data, step) {
    const steps = this.#stepsOf(thing);
    if (JSON.stringify(data) === steps.now) return;
    if (!step || step !== steps.step) steps.past = [...steps.past.slice(-MOST_STEPS), this.#things.find(thing)?.data];
    Object.assign(steps, { future: [], step, now: JSON.stringify(data) });
    this.#things.put({ kind: thing.kind, id: thing.id, data });
  }

  /**
   * @param {Named} thing
   * @param {"past" | "future"} to
   */
  canGo(thing, to) {
    return this.#stepsOf(thing)[to].length > 0;
  }

  /**
   * Undoes or redoes a step.
   * @param {Named} thing
   * @param {"past" | "future"} to
   */
  go(thing, to) {
    const steps = this.#stepsOf(thing);
    const data = steps[to].pop();
    if (data === undefined) return;
    steps[to === "past" ? "future" : "past"].push(this.#things.find(thing)?.data);
    Object.assign(steps, { step: undefined, now: JSON.stringify(data) });
    this.#things.put({ kind: thing.kind, id: thing.id, data });
  }
}
