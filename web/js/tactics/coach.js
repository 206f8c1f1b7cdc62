// What the coach says during a match: a lesson's steps, a puzzle's task, and hints.

/** @import { Lesson } from "./types.js" */
import { currentMatch, puzzlePage } from "../addresses.js";
import { request } from "../api.js";
import { byId, element, setChildren, setText } from "../dom.js";
import { tokenFor } from "../seats.js";
import { describeAction, drawGuide } from "./guide.js";
import { anyPuzzle, finishLesson, startFrom } from "./learning.js";
import { isMyTurn, isPlaying, match } from "./match.js";
import { showRefusal } from "./notices.js";

const GRADES = ["", "easy", "medium", "hard"];

/** @type {{seq: number, action: string, reason: string} | undefined} */
let hint;
let hasOptions = false;

/**
 * Fetches what the match was made with. Each new connection tries, until one succeeds.
 * @param {() => void} refresh
 */
export async function loadOptions(refresh) {
  if (hasOptions) return;
  const listing = await request(`api/matches?${new URLSearchParams({ ids: currentMatch() })}`).catch(() => undefined);
  if (!listing?.matches[0]) return;
  hasOptions = true;
  match.options = listing.matches[0].options;
  refresh();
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

/**
 * @param {number} seq
 * @returns {{title: string, say: string, actions: string[]} | undefined}
 */
function adviceAt(seq) {
  const { lesson, puzzle, winThisTurn, retry } = match.options;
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

/**
 * @param {number} seq how many actions have been shown
 * @param {boolean} busy whether more are being shown
 */
export function refreshCoach(seq, busy) {
  const advice = adviceAt(seq);
  byId("hint").hidden = !isPlaying() || match.opponent === "human";
  byId("hint").ariaDisabled = String(!isMyTurn());
  byId("coach").hidden = !advice;
  drawGuide(advice && isMyTurn() && !busy ? advice.actions : []);
  if (match.over && !match.replay && hasOptions) adaptResult();
  if (!advice) return;
  const unseen = element("span", { class: "visually-hidden" }, advice.actions.map(describeAction).join(" "));
  setText(byId("coach-title"), advice.title);
  setChildren(byId("coach-text"), advice.say, " ", unseen);
}

/** Fits the result's words and buttons to a match that began at a position. */
function adaptResult() {
  const { lesson, puzzle, retry, winThisTurn, decks } = match.options;
  if (decks?.[0] || match.seat === 0) return;
  const won = match.winner === match.seat;
  const goesOn = won && Boolean(lesson ?? winThisTurn);
  byId("next").hidden = !goesOn;
  byId("next").textContent = lesson ? "Go on" : "Next puzzle";
  byId("rematch").hidden = goesOn || !(lesson ?? puzzle ?? retry);
  byId("rematch").textContent = "Try again";
  byId("see-review").hidden = goesOn;
  if (winThisTurn) {
    byId("result-title").textContent = won ? "Solved" : "Not this time";
    byId("see-review").textContent = "See the solution";
  }
  if (lesson && won) {
    finishLesson(lesson.id);
    byId("result-text").textContent = lesson.done;
  }
}

/** Starts the lesson after this one, or another puzzle. */
export async function startNext() {
  const { lesson } = match.options;
  if (!lesson) return startFrom({ puzzle: anyPuzzle() });
  /** @type {{lessons: Lesson[]}} */
  const { lessons } = await request("api/lessons");
  const next = lessons[lessons.findIndex(({ id }) => id === lesson.id) + 1];
  return next ? startFrom({ lesson: next.id }) : location.assign("learn");
}

/** Returns the link to this match's puzzle, if it is one. */
export function offerPuzzle() {
  const { puzzle } = match.options;
  const label = "Anyone with this link can try it.";
  return puzzle && { title: "Share this puzzle", label, page: puzzlePage(puzzle.number) };
}

/** @param {() => void} refresh */
export function setUpHints(refresh) {
  byId("hint").addEventListener("click", async () => {
    if (!isMyTurn() || match.opponent === "human") return;
    const path = `api/matches/${encodeURIComponent(currentMatch())}/hint`;
    try {
      hint = await request(path, undefined, tokenFor("tactics", currentMatch()));
      refresh();
    } catch (error) {
      showRefusal(/** @type {Error} */ (error).message);
    }
  });
}
