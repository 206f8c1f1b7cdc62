// What a bot printed for each of its decisions, shown beside the board.

import { currentMatch, currentReplay, parameter } from "./addresses.js";
import { request } from "./api.js";
import { byId, element } from "./dom.js";

/** @typedef {{input: number, seatOrFrame: number, answer: string, text: string, remark?: boolean}} Note */

/**
 * What differs between the games.
 * @typedef {object} Reader
 * @property {(note: Note) => number} placeOf where in the game a note belongs, on the scale that `show` is given
 * @property {(note: Note) => string} headingOf
 * @property {boolean} wantsRemarks false if the game shows them in another way
 */

const LOOK_EVERY_MS = 400;
const MOST_SHOWN = 40;

/** Fills the page's #notes, which stays hidden in a game that has none. */
export class BotNotes {
  /** @type {Note[]} */
  #notes = [];
  #fetched = 0;
  #place = 0;
  #shown = -1;
  #reader;

  /** @param {Reader} reader */
  constructor(reader) {
    this.#reader = reader;
    // Only "gamehall bot try" has live notes, and its link says so.
    if (currentReplay() || parameter("notes")) this.#fetch();
  }

  async #fetch() {
    const id = encodeURIComponent(currentReplay() || currentMatch());
    /** @type {{notes: Note[]} | undefined} */
    const found = await request(`api/matches/${id}/notes?after=${this.#fetched}`).catch(() => undefined);
    const fresh = found?.notes ?? [];
    this.#fetched += fresh.length;
    this.#notes = this.#notes.concat(fresh.filter((note) => this.#reader.wantsRemarks || !note.remark));
    byId("notes").hidden = Boolean(currentReplay()) && this.#notes.length === 0;
    this.show(this.#place);
    if (!currentReplay()) setTimeout(() => this.#fetch(), LOOK_EVERY_MS);
  }

  /**
   * Lists the notes up to a place in the game, the newest first.
   * @param {number} place
   */
  show(place) {
    this.#place = place;
    const count = this.#notes.findLastIndex((note) => this.#reader.placeOf(note) <= place) + 1;
    if (count === this.#shown) return;
    this.#shown = count;
    const latest = this.#notes.slice(Math.max(count - MOST_SHOWN, 0), count).reverse();
    byId("notes-list").replaceChildren(...latest.map((note) => this.#entry(note)));
    byId("notes-list").scrollTop = 0;
  }

  /** @param {Note} note */
  #entry(note) {
    if (note.remark) return element("li", { class: "remark" }, note.text);
    return element("li", {}, element("b", {}, this.#reader.headingOf(note)), element("pre", {}, note.text));
  }
}
