// The review beside a replay. It asks for one turn at a time, so it fills in as they are judged.

/** @import { Replay } from "./replay.js" */
/** @import { ReviewRow } from "./types.js" */
import { currentReplay, parameter } from "../addresses.js";
import { requestAnalysis } from "../api.js";
import { byId, element } from "../dom.js";
import { startFrom } from "./learning.js";
import { match, playerName } from "./match.js";
import { showRefusal } from "./notices.js";
import { drawGraph, moveGraphCursor, percent } from "./review-graph.js";

export class Review {
  /** @type {ReviewRow[]} */
  #rows = [];
  /** How many turns the game has. Until the server has said, it is taken to have one. */
  #count = 1;
  #loading = false;
  /** What the panel was last drawn for. */
  #drawn = "";
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    byId("toggle-review").hidden = false;
    byId("toggle-review").addEventListener("click", () => this.#show(Boolean(byId("review").hidden)));
    byId("review-graph").addEventListener("click", (event) => {
      const box = byId("review-graph").getBoundingClientRect();
      const seq = this.#starts()[Math.round(((event.x - box.x) / box.width) * this.#count)];
      if (seq !== undefined) replay.show(seq);
    });
    if (parameter("review")) this.#show(true);
  }

  get #isComplete() {
    return this.#rows.length >= this.#count;
  }

  #starts() {
    return [...this.#rows.map((row) => row.seq), ...(this.#isComplete ? [this.#replay.length] : [])];
  }

  /** @param {boolean} open */
  #show(open) {
    byId("review").hidden = !open;
    byId("toggle-review").ariaExpanded = String(open);
    document.body.classList.toggle("reviewing", open);
    if (!open) return;
    this.#replay.pause();
    this.#load();
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    this.#drawn = "";
    this.refresh();
    try {
      while (!this.#isComplete && !byId("review").hidden) {
        const path = `api/matches/${encodeURIComponent(currentReplay())}/review?turn=${this.#rows.length + 1}`;
        const { turns, count } = await requestAnalysis(path);
        this.#rows.push(...turns);
        this.#count = count;
        this.refresh();
      }
    } catch (error) {
      const again = element("button", { type: "button", class: "button" }, "Go on");
      again.addEventListener("click", () => this.#load());
      byId("review-summary").replaceChildren(`${/** @type {Error} */ (error).message} `, again);
    }
    this.#loading = false;
  }

  refresh() {
    if (this.#isComplete && this.#count > 0) moveGraphCursor(this.#starts(), this.#replay.position);
    const key = JSON.stringify([this.#rows.length, this.#count, match.seat, match.labels]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    const progress = byId("review-progress", HTMLProgressElement);
    progress.max = this.#count;
    progress.value = this.#rows.length;
    progress.hidden = this.#isComplete;
    drawGraph(this.#rows, this.#count, match.seat || 1);
    byId("review-summary").textContent = this.#summary();
    // The list waits for the last turn, so that no button moves under the pointer.
    const marked = this.#isComplete ? this.#rows.filter((row) => row.verdict) : [];
    marked.sort((a, b) => Number(b.seat === match.seat) - Number(a.seat === match.seat));
    byId("review-turns").replaceChildren(...marked.map((row) => this.#entryFor(row)));
  }

  #summary() {
    if (!this.#isComplete) return "Reviewing…";
    if (this.#count === 0) return "Nobody took a turn.";
    const marked = this.#rows.filter((row) => row.verdict && row.seat === match.seat).length;
    const unjudged = this.#rows.filter((row) => row.unjudged).length;
    const costly = unjudged > 0 ? ` These cards were too costly to judge ${unjudged} of the turns.` : "";
    const turns = marked === 1 ? "1 turn" : `${marked || "No"} turns`;
    return `${playerName(match.seat || 1)}'s chance to win. ${turns} to look at.${costly}`;
  }

  /** @param {ReviewRow} row */
  #entryFor(row) {
    const about = element(
      "button",
      { type: "button", class: "about", "data-verdict": row.verdict },
      element("b", {}, row.missedWin ? "missed win" : row.verdict),
      ` ${percent(row.before)} → ${percent(row.after)}`,
      element("small", {}, `Round ${row.round}, `, element("bdi", {}, playerName(row.seat))),
    );
    const watch = element("button", { type: "button", class: "button watch-better" }, "Watch better");
    const retry = element("button", { type: "button", class: "button retry" }, "Try it yourself");
    about.addEventListener("click", () => this.#replay.show(row.seq));
    watch.addEventListener("click", () => this.#replay.show(row.seq, row.better));
    retry.addEventListener("click", () => {
      const start = { replay: currentReplay(), seq: row.seq, winThisTurn: row.missedWin };
      startFrom(start).catch((error) => showRefusal(error.message));
    });
    return element("li", { "data-seat": String(row.seat) }, about, watch, retry);
  }
}
