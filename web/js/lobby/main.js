// The card game's half of the lobby.

/** @import { Catalogue } from "./deck-picker.js" */
import { request, startMatch } from "../api.js";
import { byId, element } from "../dom.js";
import { recall, remember } from "../tactics/preferences.js";
import { buildDeckPicker } from "./deck-picker.js";
import { showOdds } from "./odds.js";

/** @type {Record<string, string>} */
const OPPONENT_LABELS = { random: "Random: plays anything", normal: "Normal: plays to win" };

const form = byId("tactics-form", HTMLFormElement);
const play = byId("play-tactics", HTMLButtonElement);

/** The form's fields are named as POST /api/matches names them. */
const choices = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/** @param {unknown} error */
function showError(error) {
  byId("tactics-error").textContent = /** @type {Error} */ (error).message;
}

/**
 * Returns the last choice for a field, if it is still on offer.
 * @param {string} field
 * @param {string[]} offered
 */
const lastChoice = (field, offered) => offered.find((value) => value === recall(field));

/** @param {Catalogue} catalogue */
function fillForm(catalogue) {
  const decks = catalogue.decks.map((deck) => deck.id);
  buildDeckPicker(byId("deck"), "deck", catalogue, lastChoice("deck", decks) ?? decks[0]);
  const opponentDeck = lastChoice("opponentDeck", decks) ?? decks[1] ?? decks[0];
  buildDeckPicker(byId("opponent-deck"), "opponentDeck", catalogue, opponentDeck);

  const opponent = byId("opponent", HTMLSelectElement);
  opponent.append(...catalogue.opponents.map((value) => element("option", { value }, OPPONENT_LABELS[value] ?? value)));
  opponent.value = lastChoice("opponent", catalogue.opponents) ?? catalogue.defaultOpponent;
  byId("player-name", HTMLInputElement).value ||= recall("name");
  play.disabled = false;

  const refreshOdds = () => showOdds(choices().deck, choices().opponentDeck);
  for (const picker of form.querySelectorAll("fieldset")) picker.addEventListener("change", refreshOdds);
  refreshOdds();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  for (const [field, value] of Object.entries(choices())) remember(field, value);
  play.disabled = true;
  await startMatch({ game: "tactics", ...choices(), name: choices().name.trim() }).catch(showError);
  play.disabled = false;
});

request("/api/cards").then(fillForm).catch(showError);
