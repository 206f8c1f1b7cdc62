/** While someone types or paints, the server is asked this often. */
const CHECK_EVERY_MS = 250;
const RETRY_MS = 2000;

/**
 * What the server said of a draft. If it could not be asked, `trouble` says why, and the rest is of an earlier draft.
 * @template Answer
 * @typedef {{of?: string, answer?: Answer, trouble?: string}} Check
 */

/**
 * Asks the server about a draft until the answer is about the one on show, through any outage.
 * @template Answer
 */
export class Checker {
  #wanted = "";
  #isAsking = false;
  /** @type {Check<Answer>} */
  #check = {};
  #ask;
  #tell;

  /**
   * @param {(draft: string) => Promise<Answer>} ask
   * @param {(check: Check<Answer>) => void} tell
   */
  constructor(ask, tell) {
    this.#ask = ask;
    this.#tell = tell;
  }

  /** @param {string} draft as JSON */
  async want(draft) {
    this.#wanted = draft;
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#wanted !== this.#check.of || this.#check.trouble) {
      const of = this.#wanted;
      try {
        this.#check = { of, answer: await this.#ask(of) };
      } catch (error) {
        this.#check = { ...this.#check, trouble: /** @type {Error} */ (error).message };
      }
      this.#tell(this.#check);
      await new Promise((resolve) => setTimeout(resolve, this.#check.trouble ? RETRY_MS : CHECK_EVERY_MS));
    }
    this.#isAsking = false;
  }
}
