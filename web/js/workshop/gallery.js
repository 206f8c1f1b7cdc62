// The workshop's first screen: every card and deck, to read, and to edit or copy.

/** @import { Child } from "../dom.js" */
/** @import { Thing } from "../messages.js" */
/** @import { Card, Catalogue } from "../tactics/types.js" */
import { view } from "../dom.js";
import { button, counted, picture } from "../parts.js";
import { largeCard, termList, termsOf } from "../tactics/card-face.js";
import { titleOf } from "../things/kinds.js";
import { faceOf, filterFields, passesFilter } from "./card-lists.js";
import { copy, copyBuiltIn } from "./shelf.js";
import { catalogue, page, putOnBench, standingOf } from "./state.js";

/**
 * @param {string} verb
 * @param {string} id
 * @param {string} name
 * @param {() => unknown} onclick
 */
const action = (verb, id, name, onclick) =>
  button({ id: `${verb.toLowerCase()}-${id}`, "aria-label": `${verb} ${name}`, onclick }, verb);

/** @param {Thing} thing */
const editButton = ({ id, kind, data }) => action("Edit", id, titleOf(kind, data), () => putOnBench(id));

/**
 * @param {string} key
 * @param {Card} card
 * @param {Child} control
 */
function cardEntry(key, card, control) {
  const terms = termsOf(card, catalogue().glossary);
  const meanings = terms.length > 0 && view("details", {}, view("summary", {}, "What it means"), termList(terms));
  return view("li", { key }, largeCard(card), meanings, control);
}

/**
 * @param {string} key
 * @param {{name: string, about: string, crest?: string}} deck
 * @param {Child} control
 */
function deckEntry(key, { name, about, crest = "static/art/logo.svg" }, control) {
  const words = view("p", {}, view("b", {}, name), view("small", {}, about));
  return view("li", { key, class: "deck" }, picture(crest), words, control);
}

/** @param {Thing} thing */
function ownDeck(thing) {
  const standing = standingOf(thing);
  const listed = standing?.ready ? catalogue().decks.find(({ id }) => id === standing.id) : undefined;
  const about = listed ? counted(listed.cards.length, "card") : standing?.waiting && `It ${standing.waiting}.`;
  const deck = { name: titleOf("deck", thing.data), about: about ?? "", crest: listed?.crest };
  return deckEntry(thing.id, deck, editButton(thing));
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} entries
 */
const section = (id, title, entries) =>
  entries.length > 0 && view("section", { id }, view("h2", {}, title), view("ul", {}, entries));

/** @param {Catalogue} builtIn */
export function gallery(builtIn) {
  const { library } = page.state;
  const ownCards = library.cards
    .filter((thing) => passesFilter(faceOf(thing)))
    .map((thing) => cardEntry(thing.id, faceOf(thing), editButton(thing)));
  const cards = builtIn.cards.filter(passesFilter).map((card) =>
    cardEntry(
      card.id,
      card,
      action("Copy", card.id, card.name, () => copyBuiltIn(card)),
    ),
  );
  const decks = builtIn.decks.map(({ crest, ...deck }) => {
    const control = action("Copy", `deck-${deck.id}`, deck.name, () => copy("deck", deck));
    return deckEntry(deck.id, { name: deck.name, about: deck.about ?? "", crest }, control);
  });
  return [
    view("div", { id: "filters" }, filterFields(["creature", "spell", "token", "avatar"])),
    section("my-decks", "Your decks", library.decks.map(ownDeck)),
    section("my-cards", "Your cards", ownCards),
    section("built-in-cards", "Built-in cards", cards),
    ownCards.length + cards.length === 0 && view("p", { class: "panel" }, "No card is like that."),
    section("built-in-decks", "Built-in decks", decks),
  ];
}
