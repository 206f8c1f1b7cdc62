// The table's dialogs, of which one is open at a time.

import { currentMatch, replayPage, reviewPage } from "../addresses.js";
import { draw, drawDialog, dress } from "../dom.js";
import { picture } from "../parts.js";
import { tokenFor } from "../seats.js";
import { termList } from "./card-face.js";
import { startNext } from "./coach.js";
import { match, page, playerName } from "./match.js";
import { askForRematch, inviteAgain, NEW_INVITE_WARNING } from "./rematch.js";

const DIALOGS = /** @type {const} */ (["help", "concede", "end-turn", "new-invite", "result", "gone"]);

/**
 * @param {typeof DIALOGS[number]} dialog
 * @param {string} [dialogText] its warning or its reason
 */
export const openDialog = (dialog, dialogText = "") => page.change({ dialog, dialogText, handout: undefined });

/** @param {() => Promise<void>} start a match; if that fails, the dialog says why */
const starting = (start) => () => page.attempt("dialogText", start);

function drawResult() {
  const { result, seat, opponent, players, rematch, options } = match();
  const { lesson, puzzle, retry, winThisTurn, decks } = options ?? {};
  const won = result?.winner === seat;
  const isFromPosition = options && !decks?.[0] && seat !== 0;
  const goesOn = isFromPosition && won && Boolean(lesson ?? winThisTurn);
  const wasPlayedOut = result?.winner !== 0;
  const hasRematch = seat !== 0 && opponent !== "program" && wasPlayedOut;
  const canRepeat = isFromPosition ? !goesOn && (lesson ?? puzzle ?? retry) : hasRematch;
  const isPuzzle = isFromPosition && winThisTurn;
  const solution = isPuzzle ? "&solution=1" : "";
  const portrait = players[(result?.winner ?? 0) - 1]?.portrait;
  const rematchWords = { "": "Rematch", mine: "Go to the rematch", theirs: "Accept the rematch" };
  dress("result-dialog", { class: ["panel", seat !== 0 && !won && wasPlayedOut && "lost"] });
  draw("result-winner", portrait && picture(portrait));
  draw("result-title", isPuzzle ? (won ? "Solved" : "Not solved") : (result?.title ?? "Game over"));
  draw("result-text", lesson && won ? lesson.done : result?.text);
  draw("rematch-offer", rematch === "theirs" && `${playerName(3 - seat)} offers a rematch.`);
  dress("next", { hidden: !goesOn, onclick: starting(startNext) });
  draw("next", lesson ? "Go on" : "Next puzzle");
  dress("rematch", { hidden: !canRepeat, onclick: starting(askForRematch) });
  draw("rematch", isFromPosition ? "Try again" : rematchWords[rematch]);
  dress("see-review", { hidden: Boolean(goesOn), href: reviewPage(currentMatch(), seat) + solution });
  draw("see-review", isPuzzle ? "See the solution" : "Review");
  dress("watch-replay", { href: replayPage("tactics", currentMatch(), seat) });
}

/** @param {{concede: () => void, endTurn: () => void}} agreed what the player may say yes to */
export function drawDialogs({ concede, endTurn }) {
  const { dialog, dialogText, glossary } = match();
  const textOf = (/** @type {string} */ name) => dialog === name && dialogText;
  drawResult();
  draw("glossary", dialog === "help" && termList(glossary));
  draw("end-turn-warning", textOf("end-turn"));
  draw("new-invite-warning", NEW_INVITE_WARNING);
  draw("new-invite-error", textOf("new-invite"));
  draw("rematch-error", textOf("result"));
  draw("gone-text", textOf("gone") || "The server has closed this match.");
  dress("confirm-concede", { onclick: concede });
  dress("confirm-end-turn", { onclick: endTurn });
  dress("confirm-new-invite", {
    onclick: starting(() => inviteAgain(currentMatch(), tokenFor("tactics", currentMatch()))),
  });
  for (const name of DIALOGS) {
    drawDialog(`${name}-dialog`, dialog === name, () => match().dialog === name && page.change({ dialog: "" }));
  }
}

/** A dialog may open under the pointer, between the two halves of a double click. */
export function ignoreSecondClicks() {
  const ignore = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const each of document.querySelectorAll("dialog")) each.addEventListener("click", ignore, true);
}
