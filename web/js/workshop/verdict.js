// Whether a deck or a card is fair, from games that the server's bot plays against itself.

/** @import { Child } from "../dom.js" */
/** @import { Deck } from "../tactics/types.js" */
import { requestAnalysis } from "../api.js";
import { view } from "../dom.js";

/** @typedef {{of: string, heading: Child, rates: Child[]}} Verdict `of` is all that it depends on, as JSON */
/** @typedef {AsyncGenerator<Omit<Verdict, "of">>} Judging it gives the verdict so far, after each step */

/**
 * Returns the 95% Wilson interval of a win rate, in percent.
 * @param {number} wins
 * @param {number} games
 */
export function interval(wins, games) {
  const z = 1.96;
  const middle = (wins + (z * z) / 2) / (games + z * z);
  const margin = (z * Math.sqrt((wins * (games - wins)) / games + (z * z) / 4)) / (games + z * z);
  return [middle - margin, middle + margin].map((share) => Math.round(100 * share));
}

/**
 * @param {string} label
 * @param {number} wins
 * @param {number} games
 * @param {string} [note]
 */
function rateRow(label, wins, games, note = "") {
  if (games === 0) return view("p", {}, `${label}: these cards are too costly to play out.`);
  const rate = view("b", {}, `${Math.round((100 * wins) / games)}%`);
  const meter = view("meter", { value: String(wins / games), "aria-label": label });
  const details = view("small", {}, `${interval(wins, games).join("–")}% over ${games} games${note}`);
  return view("p", { class: "rate" }, view("bdi", {}, label), rate, meter, details);
}

/**
 * @param {string} cards the stored set's id
 * @param {string} deck
 * @param {Deck[]} others
 * @returns {Judging}
 */
export async function* judgeDeck(cards, deck, others) {
  const odds = (/** @type {string} */ first, /** @type {string} */ second) =>
    requestAnalysis(`api/odds?${new URLSearchParams({ cards, deck: first, opponentDeck: second })}`);
  /** @type {Child[]} */
  let rates = [];
  let wins = 0;
  let games = 0;
  for (const other of others) {
    yield { heading: view("p", {}, "Playing…"), rates };
    const first = await odds(deck, other.id);
    const second = await odds(other.id, deck);
    const won = first.wins + second.games - second.wins;
    const played = first.games + second.games;
    const seats = `; ${first.wins} wins going first, ${second.games - second.wins} second`;
    rates = [...rates, rateRow(`v ${other.name}`, won, played, seats)];
    wins += won;
    games += played;
  }
  yield { heading: rateRow("Against them all", wins, games), rates };
}

/**
 * @param {number} fair
 * @param {number} cost
 */
function wordsFor(fair, cost) {
  if (fair < 0) return "Too weak: it does worse even when free.";
  if (fair > 9) return "Too strong: it does better at any cost.";
  if (Math.abs(fair - cost) <= 1) return `About right: it would be fair at ${fair} mana.`;
  return `Too ${fair > cost ? "strong" : "weak"}: it would be fair at ${fair} mana.`;
}

/**
 * @param {{cards: string, card: string, deck: string, replacing: string}} swap
 * @param {number} cost the card's
 * @returns {Judging}
 */
export async function* judgeCard(swap, cost) {
  yield { heading: view("p", {}, "Playing it at every cost…"), rates: [] };
  const { games, winsBefore, winsAtCost, fairCost } = await requestAnalysis(`api/verdict?${new URLSearchParams(swap)}`);
  const fewestGames = 40;
  const words = games < fewestGames ? "These cards are too costly to judge." : wordsFor(fairCost, cost);
  const rates = [rateRow("The deck as it was", winsBefore, games), rateRow("With this card", winsAtCost[cost], games)];
  yield { heading: view("h2", {}, words), rates };
}
