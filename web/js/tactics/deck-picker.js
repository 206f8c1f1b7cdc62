/** @import { Card, Term } from "./types.js" */
import { element, picture } from "../dom.js";
import { describeCard, smallCard } from "./card-face.js";
import { previewOnPoint } from "./preview.js";

/**
 * @typedef {{id: string, name: string, about?: string, cards: string[], crest: string, from?: Card[]}} Deck a deck of another set says what cards it is from
 * @typedef {{cards: Card[], decks: Deck[], glossary: Term[], opponents: string[], defaultOpponent: string}} Catalogue
 */

/**
 * Builds one entry for each different card of a deck, cheapest first.
 * @param {Deck} deck
 * @param {Catalogue} catalogue
 */
function cardsOf(deck, { cards: usual, glossary }) {
  const cards = deck.from ?? usual;
  return cards
    .filter((card) => deck.cards.includes(card.id))
    .sort((a, b) => (a.cost ?? 0) - (b.cost ?? 0))
    .map((card) => {
      const copies = deck.cards.filter((id) => id === card.id).length;
      const button = element(
        "button",
        { type: "button" },
        element("span", { class: "visually-hidden" }, describeCard(card)),
        smallCard(card, glossary),
        element("span", { class: "copies" }, `×${copies}`),
      );
      previewOnPoint(button, card, { cards, glossary });
      return button;
    });
}

/**
 * Fills a fieldset with a choice of decks, and the cards of the chosen one.
 * @param {HTMLElement} fieldset
 * @param {string} field the name of the choice in its form
 * @param {Catalogue} catalogue
 * @param {string} chosen a deck's id
 */
export function buildDeckPicker(fieldset, field, catalogue, chosen) {
  const options = element("div", { class: "deck-options" });
  const about = element("p", { class: "deck-about" });
  const cards = element("div", { class: "deck-cards" });
  fieldset.append(options, about, cards);

  for (const deck of catalogue.decks) {
    const radio = element("input", { type: "radio", name: field, value: deck.id, class: "visually-hidden" });
    const label = element("label", { title: deck.name }, radio, picture(deck.crest), element("span", {}, deck.name));
    const show = () => {
      about.textContent = deck.about ?? deck.name;
      cards.replaceChildren(...cardsOf(deck, catalogue));
    };
    radio.addEventListener("change", show);
    options.append(label);
    if (deck.id === chosen) {
      radio.checked = true;
      show();
    }
  }
  options.scrollTop = options.querySelector(":checked")?.parentElement?.offsetTop ?? 0;
}
