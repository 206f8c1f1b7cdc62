// The card game's half of the lobby.

/** @import { Catalogue } from "./deck-picker.js" */
import { request, startMatch } from "../api.js";
import { byId, element } from "../dom.js";
import { chosenName } from "../lobby/name.js";
import { loadPreference, savePreference } from "../preferences.js";
import { mySeats } from "../seats.js";
import { buildDeckPicker } from "./deck-picker.js";
import { deckFields, loadMyDecks } from "./my-decks.js";
import { showOdds } from "./odds.js";

/** @type {Record<string, string>} */
const OPPONENT_LABELS = {
  random: "Random: plays anything",
  easy: "Easy: still learning",
  normal: "Normal: plays to win",
  hard: "Hard: plans ahead",
  human: "A friend",
};

const form = byId("tactics-form", HTMLFormElement);
const timer = byId("turn-seconds", HTMLSelectElement);
const play = byId("play-tactics", HTMLButtonElement);

/** The form's fields are named as POST /api/matches names them. */
const choices = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/** @param {unknown} error */
function showError(error) {
  byId("tactics-error").textContent = /** @type {Error} */ (error).message;
  byId("tactics-error").scrollIntoView({ block: "nearest" });
}

/**
 * Returns the last choice for a field, if it is still on offer.
 * @param {string} field
 * @param {string[]} offered
 */
const lastChoice = (field, offered) => offered.find((value) => value === loadPreference(field));

/** @param {Catalogue} catalogue */
function fillForm(catalogue) {
  const decks = catalogue.decks.map((deck) => deck.id);
  buildDeckPicker(byId("deck"), "deck", catalogue, lastChoice("deck", decks) ?? decks[0]);
  const opponentDeck = lastChoice("opponentDeck", decks) ?? decks[1] ?? decks[0];
  buildDeckPicker(byId("opponent-deck"), "opponentDeck", catalogue, opponentDeck);

  const opponent = byId("opponent", HTMLSelectElement);
  const opponents = [...new Set([...catalogue.opponents, "human"])];
  opponent.append(...opponents.map((value) => element("option", { value }, OPPONENT_LABELS[value] ?? value)));
  opponent.value = lastChoice("opponent", opponents) ?? catalogue.defaultOpponent;
  const limits = [...timer.options].map((option) => option.value);
  timer.value = lastChoice("turnSeconds", limits) ?? limits[0];
  // Only people are timed, and a disabled field is left out of the form.
  const offerTimer = () => {
    timer.disabled = opponent.value !== "human";
    byId("timer-field").hidden = timer.disabled;
    byId("guest-chooses", HTMLInputElement).disabled = timer.disabled;
    byId("guest-field").hidden = timer.disabled;
  };
  opponent.addEventListener("change", offerTimer);
  offerTimer();
  play.disabled = false;
  byId("quick-tactics", HTMLButtonElement).disabled = false;

  const refreshOdds = () => showOdds(choices());
  for (const picker of form.querySelectorAll("fieldset")) picker.addEventListener("change", refreshOdds);
  refreshOdds();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  for (const [field, value] of Object.entries(choices())) savePreference(field, value);
  play.disabled = true;
  const turnSeconds = Number(choices().turnSeconds ?? 0);
  const guestChooses = "guestChooses" in choices();
  await deckFields(choices())
    .then((decks) =>
      startMatch({ game: "tactics", ...choices(), ...decks, name: chosenName(), turnSeconds, guestChooses }),
    )
    .catch(showError);
  play.disabled = false;
});

byId("first-visit").hidden = mySeats().length > 0;
Promise.all([request("api/cards"), loadMyDecks()])
  .then(([catalogue, mine]) => fillForm({ ...catalogue, decks: [...catalogue.decks, ...mine] }))
  .catch(showError);
