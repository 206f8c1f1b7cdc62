import { currentMatch, replayPage, reviewPage } from "../addresses.js";
import { byId } from "../dom.js";
import { termList } from "./card-face.js";
import { startNext } from "./coach.js";
import { match } from "./match.js";
import { askForRematch, startLike, watchForRematch } from "./rematch.js";

/** @param {string} id */
const dialog = (id) => byId(id, HTMLDialogElement);

/** @param {string} id */
function openOnly(id) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  dialog(id).showModal();
  // A second press of Enter, meant for whatever opened it, must not answer it.
  if (id === "result-dialog") byId("result-title").focus();
}

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

export function showHelp() {
  byId("glossary").replaceChildren(termList(match.glossary));
  openOnly("help-dialog");
}

/** @param {{winner: number, title: string, text: string}} result */
export function showResult({ winner, title, text }) {
  byId("result-title").textContent = title;
  byId("result-text").textContent = text;
  const portrait = document.querySelector(`#player-${winner} .portrait img`)?.cloneNode();
  byId("result-winner").replaceChildren(portrait ?? "");
  byId("rematch").hidden = match.seat === 0 || match.opponent === "program";
  if (match.seat !== 0 && match.opponent === "human" && !match.waiting) watchForRematch();
  byId("watch-replay", HTMLAnchorElement).href = replayPage("tactics", currentMatch(), match.seat);
  byId("see-review", HTMLAnchorElement).href = reviewPage(currentMatch(), match.seat);
  dialog("result-dialog").classList.toggle("lost", match.seat !== 0 && winner !== match.seat);
  openOnly("result-dialog");
}

/** @param {string} reason why the match cannot be shown */
export function showGone(reason) {
  byId("gone-text").textContent = reason || "The server has closed this match.";
  openOnly("gone-dialog");
}

/**
 * Asks before a turn ends at a cost.
 * @param {string} warning
 * @param {() => void} endTurn
 */
export function confirmEndTurn(warning, endTurn) {
  byId("end-turn-warning").textContent = warning;
  byId("confirm-end-turn").onclick = endTurn;
  openOnly("end-turn-dialog");
}

/**
 * Has a button start a match, and show why if that fails.
 * @param {string} button
 * @param {string} problem where the reason goes
 * @param {() => Promise<void>} start
 */
function startsMatch(button, problem, start) {
  byId(button).addEventListener("click", () =>
    start().catch((error) => {
      byId(problem).textContent = error.message;
    }),
  );
}

/** @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {() => void} concede */
export function setUpDialogs(concede) {
  byId("help").addEventListener("click", showHelp);
  byId("concede").addEventListener("click", () => openOnly("concede-dialog"));
  byId("confirm-concede").addEventListener("click", concede);
  byId("show-result").addEventListener("click", () => openOnly("result-dialog"));
  byId("new-invite").addEventListener("click", () => openOnly("new-invite-dialog"));
  startsMatch("rematch", "rematch-error", askForRematch);
  startsMatch("next", "rematch-error", startNext);
  startsMatch("confirm-new-invite", "new-invite-error", () => startLike(currentMatch()));
  // A dialog may open under the pointer, between the two halves of a double click.
  for (const each of document.querySelectorAll("dialog")) each.addEventListener("click", ignoreSecondClick, true);
}
