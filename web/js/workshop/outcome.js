// What comes of the card or deck on the bench: its words, a trial, and a verdict.

/** @import { Thing } from "../messages.js" */
import { byId, view } from "../dom.js";
import { button, options, sentence, withValue } from "../parts.js";
import { explainedCard } from "../tactics/card-face.js";
import { titleOf } from "../things/kinds.js";
import { faceOf } from "./card-lists.js";
import { manaCurve } from "./deck-form.js";
import { namesOf } from "./fields.js";
import { checkFile, fileOf, storeFile, whyWaiting } from "./library.js";
import { askToDelete, copy, shareOne } from "./shelf.js";
import { cardOf, catalogue, onBench, page, standingOf } from "./state.js";
import { tryCard, tryDeck } from "./trying.js";
import { judgeCard, judgeDeck } from "./verdict.js";

/** Returns the deck that a card would be judged in, and the card that it would stand in for. */
function swapOnShow() {
  const { decks, cards } = catalogue();
  const deck = decks.find(({ id }) => id === page.state.swap.deck) ?? decks[0];
  const choices = namesOf(cards.filter(({ id }) => deck.cards.includes(id)));
  const [card] = choices.find(([id]) => id === page.state.swap.card) ?? choices[0];
  return { deck: deck.id, card, choices };
}

/** A verdict is shown only while all of this is as it was. */
function groundsOfVerdict() {
  const { deck, card } = swapOnShow();
  return JSON.stringify([page.state.id, deck, card, fileOf(page.state.library)]);
}

/**
 * Stores all that can be played, if that includes a thing.
 * @param {Thing} thing
 */
async function storeWith(thing) {
  const { library } = page.state;
  const checked = await checkFile(fileOf(library));
  const list = thing.kind === "card" ? "cards" : "decks";
  const entry = checked[list][library[list].findIndex(({ id }) => id === thing.id)];
  const waiting = whyWaiting(entry, checked, fileOf(library));
  if (waiting) throw new Error(`${titleOf(thing.kind, thing.data)} ${waiting}, so it cannot be played yet.`);
  const { cards, decks } = checked.catalogue;
  const card = thing.kind === "card" ? cards.find(({ id }) => id === entry.id) : undefined;
  return { set: await storeFile(checked.playable), id: entry.id, card, decks };
}

/** @param {Thing} thing */
async function tryIt(thing) {
  const { set, id, card } = await storeWith(thing);
  await (card ? tryCard(set, card) : tryDeck(set, id));
}

/** @param {Thing} thing */
async function judge(thing) {
  const of = groundsOfVerdict();
  const { deck, card: replacing } = swapOnShow();
  const { set, id, card, decks } = await storeWith(thing);
  const others = decks.filter((other) => other.id !== id);
  const judging = card ? judgeCard({ cards: set, card: id, deck, replacing }, card.cost) : judgeDeck(set, id, others);
  try {
    for await (const step of judging) {
      if (of !== groundsOfVerdict()) throw new Error("Something has changed, so the games were stopped.");
      await page.change({ verdict: { ...step, of } });
      byId("verdict").scrollIntoView({ block: "nearest" });
    }
  } catch (error) {
    if (page.state.verdict?.of === of) page.change({ verdict: undefined });
    if (of === groundsOfVerdict()) throw error;
  }
}

function swapFields() {
  const { deck, card, choices } = swapOnShow();
  const choose = (/** @type {string} */ key) =>
    withValue((value) => page.change({ swap: { ...page.state.swap, [key]: value } }));
  const decks = options(catalogue().decks.map(({ id, name }) => [id, name]));
  const deckList = view("select", { id: "swap-deck", value: deck, onchange: choose("deck") }, decks);
  const cardList = view("select", { id: "swap-card", value: card, onchange: choose("card") }, options(choices));
  return view(
    "div",
    { id: "swap" },
    view("label", { class: "field" }, "Judge it in", deckList),
    view("label", { class: "field" }, "In place of", cardList),
  );
}

/**
 * Returns a handler that acts on whatever is on the bench when it is called.
 * @param {(thing: Thing) => unknown} task
 */
const withThing = (task) => () => page.attempt("note", () => task(/** @type {Thing} */ (onBench())));

/** @param {Thing} thing */
export function outcome(thing) {
  const { verdict, check } = page.state;
  const isCard = thing.kind === "card";
  const canBeJudged = cardOf(thing)?.kind !== "avatar";
  const waiting = !isCard && standingOf(thing)?.waiting;
  const caveat = check.trouble ? `Not checked. ${sentence(check.trouble)}` : waiting && `It ${waiting}.`;
  return [
    view("div", { id: "preview" }, isCard ? explainedCard(faceOf(thing), catalogue()) : manaCurve()),
    caveat && view("p", { id: "caveat", class: "note" }, caveat),
    view(
      "div",
      { key: "actions", class: "row" },
      button({ id: "try", class: "primary", onclick: withThing(tryIt) }, "Try it"),
      canBeJudged && button({ id: "judge", onclick: withThing(judge) }, "Is it fair?"),
      button({ id: "share-one", onclick: withThing(shareOne) }, "Share"),
      button({ id: "duplicate", onclick: withThing(({ kind, data }) => copy(kind, data)) }, "Copy"),
      button({ id: "remove", onclick: withThing(askToDelete) }, "Delete"),
    ),
    isCard && canBeJudged && swapFields(),
    view(
      "div",
      { id: "verdict", role: "status" },
      verdict?.of === groundsOfVerdict() && [verdict.heading, verdict.rates],
    ),
  ];
}
