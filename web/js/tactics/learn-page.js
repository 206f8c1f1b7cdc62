// The page of lessons and puzzles.

/** @import { Lesson } from "./types.js" */
import { parameter } from "../addresses.js";
import { request, requestAnalysis } from "../api.js";
import { draw, dress, view } from "../dom.js";
import { loadMyMatches } from "../lobby/my-matches.js";
import { Page } from "../page.js";
import { button, counted, shortTime } from "../parts.js";
import { seatsIn } from "../seats.js";
import { followThings } from "../things/syncing.js";
import { things } from "../things/things.js";
import { anyPuzzle, puzzleOf, startFrom } from "./learning.js";

const GAMES_SEARCHED = 10;

const page = new Page({
  lessons: /** @type {Lesson[]} */ ([]),
  /** The ids of the lessons that are finished, and the numbers of the puzzles that are solved. */
  finished: /** @type {string[]} */ ([]),
  solved: /** @type {string[]} */ ([]),
  missed: /** @type {{replay: string, seq: number, round: number, created: string}[]} */ ([]),
  searched: false,
  searchTrouble: "",
  trouble: "",
});

/** @param {() => Record<string, unknown>} start */
const starting = (start) => () => page.attempt("trouble", () => startFrom(start()));

/**
 * @param {{title: string, details?: string, action: string, isNext?: boolean}} words
 * @param {Record<string, unknown>} start
 */
function entry({ title, details, action, isNext }, start) {
  const attributes = {
    class: isNext && "primary",
    "aria-label": `${action}: ${title}`,
    onclick: starting(() => start),
  };
  return view("li", {}, view("p", {}, view("b", {}, title), view("small", {}, details)), button(attributes, action));
}

function drawLearning() {
  const { lessons, finished, solved, missed, searched, searchTrouble, trouble } = page.state;
  const next = lessons.find(({ id }) => !finished.includes(id));
  const lessonEntries = lessons.map((lesson, i) => {
    const isDone = finished.includes(lesson.id);
    const title = `${isDone ? "✓" : `${i + 1}.`} ${lesson.title}`;
    return entry(
      { title, details: lesson.about, action: isDone ? "Again" : "Start", isNext: lesson === next },
      { lesson: lesson.id },
    );
  });
  const missedEntries = missed.map(({ replay, seq, round, created }) => {
    const words = { title: `Round ${round}`, details: `Your game of ${shortTime(created)}`, action: "Find it" };
    return entry(words, { replay, seq, winThisTurn: true });
  });
  const searchNote = searched ? missed.length === 0 && "None in your last games." : "Looking through your last games…";
  dress("learn-error", { hidden: !trouble });
  draw("learn-error", trouble);
  draw("lessons", lessonEntries);
  dress("daily-puzzle", { disabled: false, onclick: starting(() => ({ puzzle: puzzleOf(new Date()) })) });
  draw("daily-puzzle", solved.includes(String(puzzleOf(new Date()))) ? "✓ Today's puzzle" : "Today's puzzle");
  dress("any-puzzle", { disabled: false, onclick: starting(() => ({ puzzle: anyPuzzle() })) });
  draw("solved", solved.length > 0 && `You have solved ${counted(solved.length, "puzzle")}.`);
  draw("missed-note", searchTrouble || searchNote);
  draw("missed-wins", missedEntries);
}

async function findMissedWins() {
  const matches = await loadMyMatches();
  const games = matches.filter(({ game, result, options }) => game === "tactics" && result && !options?.winThisTurn);
  for (const { id, created } of games.slice(0, GAMES_SEARCHED)) {
    /** @type {{turns: {seat: number, round: number, seq: number}[]}} */
    const { turns } = await requestAnalysis(`api/matches/${encodeURIComponent(id)}/missed-wins`);
    const mine = turns.filter((turn) => seatsIn(id).some(({ seat }) => seat === turn.seat));
    page.change({ missed: [...page.state.missed, ...mine.map((turn) => ({ ...turn, replay: id, created }))] });
  }
  page.change({ searched: true });
}

async function start() {
  const number = parameter("puzzle");
  page.change({ lessons: (await request("api/lessons")).lessons });
  if (!number) return;
  if (!/^\d{1,15}$/.test(number)) throw new Error("That link has no puzzle's number in it.");
  // Otherwise Back would start the puzzle again.
  history.replaceState(null, "", "learn");
  await startFrom({ puzzle: Number(number) });
}

const idsOf = (/** @type {string} */ kind) => things.list(kind).map(({ id }) => id);
page.show(drawLearning);
things.watch(() => page.change({ finished: idsOf("lesson"), solved: idsOf("puzzle") }));
await followThings();
page.attempt("trouble", start);
page.attempt("searchTrouble", findMissedWins);
