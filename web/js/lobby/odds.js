// How hard a pairing of decks is.

/** @import { Check } from "../checker.js" */
import { requestAnalysis } from "../api.js";
import { view } from "../dom.js";
import { deckFields } from "../tactics/my-decks.js";

/** @typedef {{games: number, wins: number}} Odds */

/** Each verdict holds from its percentage of wins upwards. */
const VERDICTS = [
  { from: 75, words: "An easy pairing." },
  { from: 58, words: "The odds favour you." },
  { from: 43, words: "An even match." },
  { from: 26, words: "An uphill fight." },
  { from: 0, words: "A very hard pairing." },
];

/** Costly cards get fewer games, and too few say nothing. */
const FEWEST_GAMES = 10;

/**
 * @param {string} pairing as JSON
 * @returns {Promise<Odds>}
 */
export async function fetchOdds(pairing) {
  const fields = await deckFields(JSON.parse(pairing));
  return requestAnalysis(`api/odds?${new URLSearchParams(fields)}`);
}

/**
 * @param {Check<Odds>} check
 * @param {string} pairing the one that is chosen now
 */
export function oddsView({ of, answer: odds, trouble }, pairing) {
  if (!trouble && of !== pairing) return "Weighing up the decks…";
  if (trouble || !odds || odds.games < FEWEST_GAMES) return "The odds of this pairing are not known.";
  const percent = Math.round((100 * odds.wins) / odds.games);
  return [
    view("span", { class: "odds-meter", style: { "--share": `${percent}%` } }),
    view("b", {}, VERDICTS.find(({ from }) => percent >= from)?.words),
    ` Your deck won ${percent}% of ${odds.games} games between equal computer players.`,
  ];
}
