// A choice of decks, with the cards of the chosen one.

/** @import { Card, Catalogue, Deck } from "../tactics/types.js" */
import { byId, draw, dress, view } from "../dom.js";
import { picture } from "../parts.js";
import { describeCard, explainedCard, smallCard } from "../tactics/card-face.js";
import { page } from "./state.js";

/** @typedef {Deck & {from?: Card[]}} Offered a deck of the player's own says what cards it is from */

const MARGIN = 12;

export const hidePreview = () => page.change({ preview: undefined });

/**
 * One button for each different card of a deck, cheapest first.
 * @param {Offered} deck
 * @param {Catalogue} catalogue
 */
function cardsOf(deck, { cards: usual, glossary }) {
  const cards = deck.from ?? usual;
  const held = cards.filter((card) => deck.cards.includes(card.id)).sort((a, b) => (a.cost ?? 0) - (b.cost ?? 0));
  return held.map((card) => {
    const show = (/** @type {{currentTarget: Element}} */ { currentTarget }) =>
      page.change({ preview: { card, cards, box: currentTarget.getBoundingClientRect() } });
    const handlers = {
      onmouseenter: show,
      onfocus: show,
      onclick: show,
      onmouseleave: hidePreview,
      onblur: hidePreview,
    };
    return view(
      "button",
      { key: card.id, type: "button", ...handlers },
      view("span", { class: "visually-hidden" }, describeCard(card)),
      smallCard(card, glossary),
      view("span", { class: "copies" }, `×${deck.cards.filter((id) => id === card.id).length}`),
    );
  });
}

/** @param {HTMLElement} list which scrolls, when there are many decks */
function scrollToChoice(list) {
  requestAnimationFrame(() => list.scrollTo(0, list.querySelector(":checked")?.parentElement?.offsetTop ?? 0));
}

/**
 * @param {Offered[]} decks
 * @param {Offered} chosen
 * @param {{name: string, catalogue: Catalogue, choose: (id: string) => void}} field
 */
export function deckPicker(decks, chosen, { name, catalogue, choose }) {
  const labels = decks.map((deck) => {
    const radio = { type: "radio", name, class: "visually-hidden", "data-deck": deck.id, checked: deck === chosen };
    const input = view("input", { ...radio, onchange: () => choose(deck.id) });
    return view("label", { key: deck.id, title: deck.name }, input, picture(deck.crest), view("span", {}, deck.name));
  });
  return [
    view("div", { class: "deck-options", oncreate: scrollToChoice }, labels),
    view("p", { class: "deck-about" }, chosen.about ?? chosen.name),
    view("div", { class: "deck-cards" }, cardsOf(chosen, catalogue)),
  ];
}

/**
 * Shows a card in full beside its button.
 * @param {Catalogue} catalogue
 */
export function drawPreview({ glossary }) {
  const { preview } = page.state;
  draw("card-preview", preview && explainedCard(preview.card, { cards: preview.cards, glossary }));
  dress("card-preview", { hidden: !preview });
  if (!preview) return;
  // Its size is known only now that it is drawn.
  const { box } = preview;
  const { offsetWidth: width, offsetHeight: height } = byId("card-preview");
  const left = box.right + width + 2 * MARGIN < innerWidth ? box.right + MARGIN : box.left - width - MARGIN;
  const top = Math.min(box.top + (box.height - height) / 2, innerHeight - height - MARGIN);
  dress("card-preview", { style: { left: `${Math.max(left, MARGIN)}px`, top: `${Math.max(top, MARGIN)}px` } });
}
