// What the coach says during a match: a lesson's steps, a puzzle's task, and hints.

/** @import { Lesson } from "./types.js" */
import { currentMatch, puzzlePage } from "../addresses.js";
import { request } from "../api.js";
import { draw, dress, view } from "../dom.js";
import { tokenFor } from "../seats.js";
import { describeAction, guideMarks } from "./guide.js";
import { anyPuzzle, finishLesson, solvePuzzle, startFrom } from "./learning.js";
import { isMyTurn, isPlaying, match, page } from "./match.js";
import { showRefusal } from "./notices.js";

const GRADES = ["", "easy", "medium", "hard"];

/** Fetches what the match was made with. Each new connection tries, until one succeeds. */
export async function loadOptions() {
  if (match().options) return;
  const listing = await request(`api/matches?${new URLSearchParams({ ids: currentMatch() })}`).catch(() => undefined);
  page.change({ options: listing?.matches[0]?.options });
  noteSuccess();
}

/** Keeps a lesson or a puzzle that has been won among the player's things. */
export function noteSuccess() {
  const { options, result, seat, replay } = match();
  if (replay || seat === 0 || result?.winner !== seat) return;
  if (options?.lesson) finishLesson(options.lesson.id);
  if (options?.puzzle) solvePuzzle(options.puzzle.number);
}

/**
 * Returns the step that a lesson has reached, and the actions that it still expects.
 * @param {Lesson} lesson
 * @param {number} seq
 */
export function stepAt({ steps }, seq) {
  let passed = 0;
  for (const { say, expect = [], reply = [] } of steps) {
    if (seq < passed + expect.length + reply.length) return { say, actions: expect.slice(seq - passed) };
    passed += expect.length + reply.length;
  }
  return { say: steps.at(-1)?.say ?? "", actions: [] };
}

/** @returns {{title: string, say: string, actions: string[]} | undefined} */
function adviceNow() {
  const { seq, hint } = match();
  const { lesson, puzzle, winThisTurn, retry } = match().options ?? {};
  if (!isPlaying()) return undefined;
  const step = lesson && { title: lesson.title, ...stepAt(lesson, seq) };
  if (step?.actions.length) return step;
  if (hint?.seq === seq) return { title: "Hint", say: hint.reason, actions: [hint.action] };
  if (winThisTurn) {
    const title = puzzle ? `Puzzle ${puzzle.number}: ${GRADES[puzzle.grade]}` : "A win that got away";
    return { title, say: "Win in this turn. Any way will do.", actions: [] };
  }
  if (retry && seq === 0) return { title: "A second try", say: "Find a better turn, and play on.", actions: [] };
  return step;
}

/** Returns the actions that are to be marked on the table now. */
export const guidedActions = () => (isMyTurn() && !match().busy ? (adviceNow()?.actions ?? []) : []);

export function drawCoach() {
  const advice = adviceNow();
  const unseen = view("span", { class: "visually-hidden" }, advice?.actions.map(describeAction).join(" "));
  const hasHints = isPlaying() && match().opponent !== "human";
  dress("hint", { hidden: !hasHints, "aria-disabled": !isMyTurn(), onclick: askForHint });
  dress("coach", { hidden: !advice });
  draw("coach-title", advice?.title ?? "Coach");
  draw("coach-text", advice && [advice.say, " ", unseen]);
  draw("guide", guideMarks(guidedActions()));
}

/** Starts the lesson after this one, or another puzzle. */
export async function startNext() {
  const { lesson } = match().options ?? {};
  if (!lesson) return startFrom({ puzzle: anyPuzzle() });
  /** @type {{lessons: Lesson[]}} */
  const { lessons } = await request("api/lessons");
  const next = lessons[lessons.findIndex(({ id }) => id === lesson.id) + 1];
  return next ? startFrom({ lesson: next.id }) : location.assign("learn");
}

/** Returns the link to this match's puzzle, if it is one. */
export function offerPuzzle() {
  const { puzzle } = match().options ?? {};
  const label = "Anyone with this link can try it.";
  return puzzle && { title: "Share this puzzle", label, page: puzzlePage(puzzle.number) };
}

export async function askForHint() {
  if (!isMyTurn() || match().opponent === "human") return;
  const path = `api/matches/${encodeURIComponent(currentMatch())}/hint`;
  try {
    page.change({ hint: await request(path, undefined, tokenFor("tactics", currentMatch())) });
  } catch (error) {
    showRefusal(/** @type {Error} */ (error).message);
  }
}
