// The card game's half of the lobby.

/** @import { Catalogue } from "../tactics/types.js" */
import { Checker } from "../checker.js";
import { draw, dress, view } from "../dom.js";
import { options, sentence, withTick, withValue } from "../parts.js";
import { savePreference } from "../preferences.js";
import { startMatch } from "../starting.js";
import { deckFields, isMine } from "../tactics/my-decks.js";
import { deckPicker, drawPreview } from "./deck-picker.js";
import { fetchOdds, oddsView } from "./odds.js";
import { page } from "./state.js";

/** @type {Record<string, string>} */
const OPPONENT_LABELS = {
  random: "Random: plays anything",
  easy: "Easy: still learning",
  normal: "Normal: plays to win",
  hard: "Hard: plans ahead",
  human: "A friend",
};

const TURN_SECONDS = ["0", "30", "60", "120"];

const oddsChecker = new Checker(fetchOdds, (odds) => page.change({ odds }));

/**
 * Returns what is on offer, and what is chosen from it.
 * @param {Catalogue} catalogue
 */
function formOnShow(catalogue) {
  const { choices, myDecks } = page.state;
  const decks = [...catalogue.decks, ...(myDecks.answer?.ready ?? [])];
  const opponents = [...new Set([...catalogue.opponents, "human"])];
  return {
    decks,
    opponents,
    deck: decks.find(({ id }) => id === choices.deck) ?? decks[0],
    opponentDeck: decks.find(({ id }) => id === choices.opponentDeck) ?? decks[1] ?? decks[0],
    opponent: opponents.find((name) => name === choices.opponent) ?? catalogue.defaultOpponent,
    turnSeconds: TURN_SECONDS.find((seconds) => seconds === choices.turnSeconds) ?? "0",
  };
}

/** @param {string} field */
const choose = (field) => (/** @type {string} */ value) => {
  savePreference(field, value);
  page.change({ choices: { ...page.state.choices, [field]: value } });
};

async function play() {
  const { catalogue, name, guestChooses } = page.state;
  if (!catalogue) return;
  const { deck, opponentDeck, opponent, turnSeconds } = formOnShow(catalogue);
  const decks = await deckFields({ deck: deck.id, opponentDeck: opponentDeck.id });
  const withFriend = opponent === "human" && { turnSeconds: Number(turnSeconds), guestChooses };
  await startMatch({ game: "tactics", name: name.trim(), opponent, ...decks, ...withFriend });
}

/** @param {Event} event */
function submit(event) {
  event.preventDefault();
  page.attempt("tacticsTrouble", play);
}

export function drawTacticsForm() {
  const { catalogue, myDecks, guestChooses, odds, tacticsTrouble } = page.state;
  draw("tactics-error", tacticsTrouble);
  // It waits for the player's own decks, or a quick press would play with another than the one that they last chose.
  if (!catalogue || !(myDecks.answer || myDecks.trouble)) return;
  const { decks, opponents, deck, opponentDeck, opponent, turnSeconds } = formOnShow(catalogue);
  const picker = (/** @type {string} */ name, chosen = deck) =>
    deckPicker(decks, chosen, { name, catalogue, choose: choose(name) });
  draw("deck", view("legend", {}, "Your deck"), picker("deck"));
  draw("opponent-deck", view("legend", {}, "Opponent's deck"), picker("opponentDeck", opponentDeck));
  drawPreview(catalogue);
  const waiting = myDecks.answer?.waiting.map(({ words }) => words).join(" ");
  const why = myDecks.trouble ? `Your own decks could not be checked. ${sentence(myDecks.trouble)}` : waiting;
  draw("waiting-decks", why && [why, " ", view("a", { href: "workshop" }, "Open the workshop")]);

  const cards = [deck.id, opponentDeck.id].some(isMine) ? myDecks.of : "";
  const pairing = JSON.stringify({ deck: deck.id, opponentDeck: opponentDeck.id, cards });
  oddsChecker.want(pairing);
  draw("odds", oddsView(odds, pairing));

  draw("opponent", options(opponents.map((name) => [name, OPPONENT_LABELS[name] ?? name])));
  dress("opponent", { value: opponent, onchange: withValue(choose("opponent")) });
  draw(
    "turn-seconds",
    options(TURN_SECONDS.map((seconds) => [seconds, seconds === "0" ? "Off" : `${seconds} seconds`])),
  );
  dress("turn-seconds", { value: turnSeconds, onchange: withValue(choose("turnSeconds")) });
  dress("guest-chooses", {
    checked: guestChooses,
    onchange: withTick((guestChooses) => page.change({ guestChooses })),
  });
  for (const id of ["timer-field", "guest-field"]) dress(id, { hidden: opponent !== "human" });
  for (const id of ["play-tactics", "quick-tactics"]) dress(id, { disabled: false });
  dress("tactics-form", { onsubmit: submit });
}
