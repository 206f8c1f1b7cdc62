// The page of lessons and puzzles.

/** @import { Listed } from "../lobby/my-matches.js" */
/** @import { Lesson } from "./types.js" */
import { parameter } from "../addresses.js";
import { request, requestAnalysis } from "../api.js";
import { byId, element } from "../dom.js";
import { loadMyMatches, shortTime } from "../lobby/my-matches.js";
import { seatsIn } from "../seats.js";
import { anyPuzzle, finishedLessons, puzzleOf, startFrom } from "./learning.js";

const GAMES_SEARCHED = 10;

/** @param {Error} error */
function showError(error) {
  byId("learn-error").hidden = false;
  byId("learn-error").textContent = error.message;
}

/**
 * @param {HTMLElement} button
 * @param {() => Record<string, unknown>} start
 */
function starts(button, start) {
  button.addEventListener("click", () => startFrom(start()).catch(showError));
  button.removeAttribute("disabled");
  return button;
}

/**
 * @param {string} title
 * @param {string} details
 * @param {string} action the button's text
 * @param {Record<string, unknown>} start
 */
function entry(title, details, action, start) {
  const button = element("button", { type: "button", class: "button", "aria-label": `${action}: ${title}` }, action);
  const words = element("p", {}, element("b", {}, title), element("small", {}, details));
  return element(
    "li",
    {},
    words,
    starts(button, () => start),
  );
}

async function showLessons() {
  /** @type {{lessons: Lesson[]}} */
  const { lessons } = await request("api/lessons");
  const isDone = (/** @type {Lesson} */ lesson) => finishedLessons().includes(lesson.id);
  const entries = lessons.map((lesson, i) => {
    const title = `${isDone(lesson) ? "✓" : `${i + 1}.`} ${lesson.title}`;
    return entry(title, lesson.about ?? "", isDone(lesson) ? "Again" : "Start", { lesson: lesson.id });
  });
  entries[lessons.findIndex((lesson) => !isDone(lesson))]?.querySelector("button")?.classList.add("primary");
  byId("lessons").replaceChildren(...entries);
}

/** @param {Listed} match */
async function listMissedWins({ id, created }) {
  const { turns } = await requestAnalysis(`api/matches/${encodeURIComponent(id)}/missed-wins`);
  for (const { seat, round, seq } of turns) {
    if (!seatsIn(id).some((mine) => mine.seat === seat)) continue;
    const start = { replay: id, seq, winThisTurn: true };
    byId("missed-wins").append(entry(`Round ${round}`, `Your game of ${shortTime(created)}`, "Find it", start));
  }
}

async function showMissedWins() {
  const matches = await loadMyMatches();
  const games = matches.filter(({ game, result, options }) => game === "tactics" && result && !options?.winThisTurn);
  for (const match of games.slice(0, GAMES_SEARCHED)) await listMissedWins(match);
  byId("missed-note").textContent = byId("missed-wins").hasChildNodes() ? "" : "None in your last games.";
}

/** @param {string} number */
async function openLinkedPuzzle(number) {
  if (!/^\d{1,15}$/.test(number)) throw new Error("That link has no puzzle's number in it.");
  // Otherwise Back would start the puzzle again.
  history.replaceState(null, "", "learn");
  await startFrom({ puzzle: Number(number) });
}

starts(byId("daily-puzzle"), () => ({ puzzle: puzzleOf(new Date()) }));
starts(byId("any-puzzle"), () => ({ puzzle: anyPuzzle() }));
if (parameter("puzzle")) openLinkedPuzzle(parameter("puzzle")).catch(showError);
showLessons().catch(showError);
showMissedWins().catch((error) => {
  byId("missed-note").textContent = error.message;
});
