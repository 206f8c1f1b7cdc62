// The review beside a replay. It asks for one turn at a time, so it fills in as they are judged.

/** @import { Replay } from "./replay.js" */
/** @import { ReviewRow } from "./types.js" */
import { currentReplay } from "../addresses.js";
import { requestAnalysis } from "../api.js";
import { byId, draw, dress, view } from "../dom.js";
import { button } from "../parts.js";
import { startFrom } from "./learning.js";
import { match, page, playerName, whose } from "./match.js";
import { showRefusal } from "./notices.js";
import { cursorAt, graphOf, percent } from "./review-graph.js";

let isLoading = false;

const isComplete = () => match().review.rows.length >= match().review.count;

const starts = () => [...match().review.rows.map((row) => row.seq), ...(isComplete() ? [match().bar.length] : [])];

/**
 * @param {number} turn from 1
 * @returns {Promise<{turns: ReviewRow[], count: number}>}
 */
const reviewOf = (turn) => requestAnalysis(`api/matches/${encodeURIComponent(currentReplay())}/review?turn=${turn}`);

/**
 * Plays a puzzle's solution, which is the better turn for its first.
 * @param {Replay} replay
 */
export async function showSolution(replay) {
  await page.attempt("reviewTrouble", async () => {
    const [first] = (await reviewOf(1)).turns;
    if (first?.better) replay.show(first.seq, first.better);
  });
}

async function load() {
  if (isLoading) return;
  isLoading = true;
  await page.attempt("reviewTrouble", async () => {
    while (!isComplete() && match().reviewing) {
      const { rows } = match().review;
      const { turns, count } = await reviewOf(rows.length + 1);
      page.change({ review: { rows: [...rows, ...turns], count } });
    }
  });
  isLoading = false;
}

/** @param {Replay} replay */
export function toggleReview(replay) {
  page.change({ reviewing: !match().reviewing });
  if (!match().reviewing) return;
  replay.pause();
  load();
}

function summary() {
  const { review, reviewTrouble, seat } = match();
  if (reviewTrouble) return [`${reviewTrouble} `, button({ onclick: load }, "Go on")];
  if (!isComplete()) return "Reviewing…";
  if (review.count === 0) return "Nobody took a turn.";
  const marked = review.rows.filter((row) => row.verdict && row.seat === seat).length;
  const unjudged = review.rows.filter((row) => row.unjudged).length;
  const costly = unjudged > 0 ? ` These cards were too costly to judge ${unjudged} of the turns.` : "";
  const turns = marked === 1 ? "1 turn" : `${marked || "No"} turns`;
  return `${whose(seat || 1)} chance to win. ${turns} to look at.${costly}`;
}

/**
 * @param {ReviewRow} row
 * @param {Replay} replay
 */
function entryFor(row, replay) {
  const retry = () => {
    const start = { replay: currentReplay(), seq: row.seq, winThisTurn: row.missedWin };
    startFrom(start).catch((error) => showRefusal(error.message));
  };
  return view(
    "li",
    { key: row.seq, "data-seat": row.seat },
    view(
      "button",
      { type: "button", class: "about", "data-verdict": row.verdict, onclick: () => replay.show(row.seq) },
      view("b", {}, row.missedWin ? "missed win" : row.verdict),
      ` ${percent(row.before)} → ${percent(row.after)}`,
      view("small", {}, `Round ${row.round}, `, view("bdi", {}, playerName(row.seat))),
    ),
    button({ class: "watch-better", onclick: () => replay.show(row.seq, row.better) }, "Watch better"),
    button({ class: "retry", onclick: retry }, "Try it yourself"),
  );
}

/** @param {Replay} replay */
export function drawReview(replay) {
  const { review, reviewing, seat, bar } = match();
  const graph = graphOf(review.rows, review.count, seat || 1);
  const seek = (/** @type {MouseEvent} */ event) => {
    const box = byId("review-graph").getBoundingClientRect();
    const seq = starts()[Math.round(((event.x - box.x) / box.width) * match().review.count)];
    if (seq !== undefined) replay.show(seq);
  };
  // The list waits for the last turn, so that no button moves under the pointer.
  const marked = isComplete() ? review.rows.filter((row) => row.verdict) : [];
  marked.sort((a, b) => Number(b.seat === seat) - Number(a.seat === seat));
  const cursor = isComplete() && review.count > 0 ? cursorAt(starts(), bar.position) : undefined;
  dress("toggle-review", { hidden: false, "aria-expanded": reviewing, onclick: () => toggleReview(replay) });
  dress("review", { hidden: !reviewing });
  dress("review-progress", { max: review.count, value: review.rows.length, hidden: isComplete() });
  dress("review-graph", { "aria-label": graph.label, style: { "--cursor": cursor }, onclick: seek });
  draw("review-graph", graph.parts);
  draw("review-summary", summary());
  draw(
    "review-turns",
    marked.map((row) => entryFor(row, replay)),
  );
}
