import { currentMatch, replayPage } from "../addresses.js";
import { startMatch } from "../api.js";
import { byId } from "../dom.js";
import { termList } from "./card-face.js";
import { match } from "./match.js";

/** @param {string} id */
const dialog = (id) => byId(id, HTMLDialogElement);

/** @param {string} id */
function openOnly(id) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  dialog(id).showModal();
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
  byId("rematch").hidden = match.seat === 0 || match.opponent === "human";
  byId("watch-replay", HTMLAnchorElement).href = replayPage("tactics", currentMatch(), match.seat);
  dialog("result-dialog").classList.toggle("lost", match.seat !== 0 && winner !== match.seat);
  openOnly("result-dialog");
}

/** @param {string} reason why the match cannot be shown */
export function showGone(reason) {
  byId("gone-text").textContent = reason || "The server has closed this match.";
  openOnly("gone-dialog");
}

async function rematch() {
  const button = byId("rematch", HTMLButtonElement);
  button.disabled = true;
  try {
    await startMatch({
      game: "tactics",
      deck: match.view?.players[match.seat - 1].deckId,
      opponentDeck: match.view?.players[2 - match.seat].deckId,
      opponent: match.opponent,
      name: match.names[match.seat - 1],
    });
  } catch (error) {
    byId("rematch-error").textContent = /** @type {Error} */ (error).message;
  } finally {
    button.disabled = false;
  }
}

/** @param {() => void} concede */
export function setUpDialogs(concede) {
  byId("help").addEventListener("click", showHelp);
  byId("concede").addEventListener("click", () => openOnly("concede-dialog"));
  byId("confirm-concede").addEventListener("click", concede);
  byId("show-result").addEventListener("click", () => openOnly("result-dialog"));
  byId("rematch").addEventListener("click", rematch);
}
