import { requestAnalysis } from "../api.js";
import { byId, element } from "../dom.js";
import { deckFields } from "./my-decks.js";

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

/** Counts the requests, so that a slow answer cannot replace a newer one. */
let latestRequest = 0;

/**
 * Says how hard a pairing of decks is.
 * @param {Record<string, string>} chosen the form's choices
 */
export async function showOdds(chosen) {
  latestRequest++;
  const thisRequest = latestRequest;
  const line = byId("odds");
  line.textContent = "Weighing up the decks…";
  const odds = await deckFields(chosen)
    .then((fields) => requestAnalysis(`api/odds?${new URLSearchParams(fields)}`))
    .catch(() => null);
  if (thisRequest !== latestRequest) return;
  if (!odds || odds.games < FEWEST_GAMES) {
    line.textContent = "The odds of this pairing are not known.";
    return;
  }
  const percent = Math.round((100 * odds.wins) / odds.games);
  const meter = element("span", { class: "odds-meter" });
  meter.style.setProperty("--share", `${percent}%`);
  line.replaceChildren(
    meter,
    element("b", {}, VERDICTS.find(({ from }) => percent >= from)?.words ?? ""),
    ` Your deck won ${percent}% of ${odds.games} games between equal computer players.`,
  );
}
