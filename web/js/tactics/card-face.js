/** @import { Card, Term } from "./types.js" */
import { view } from "../dom.js";
import { picture } from "../parts.js";

/** @param {string} name */
export const icon = (name) => picture(`static/art/icons/${name}.svg`, "icon");

/**
 * A number on its emblem.
 * @param {"cost" | "attack" | "health"} kind
 * @param {number} value
 * @param {import("../dom.js").Attributes} [more]
 */
export const badge = (kind, value, more) => view("span", { class: `badge ${kind}`, ...more }, value);

/** @param {Card} card */
const hasCost = (card) => card.kind === "creature" || card.kind === "spell";

/** @param {Card} card */
function badges(card) {
  const cost = hasCost(card) ? [badge("cost", card.cost ?? 0)] : [];
  if (card.kind === "spell") return cost;
  return [...cost, badge("attack", card.attack ?? 0), badge("health", card.health ?? 0)];
}

/**
 * Returns the terms that a card has or mentions.
 * @param {Pick<Card, "text" | "keywords">} card
 * @param {Term[]} glossary
 */
export function termsOf({ text, keywords = [] }, glossary) {
  const words = ` ${text.toLowerCase().replace(/[^a-z]+/g, " ")} `;
  const mentions = (/** @type {Term} */ term) =>
    words.includes(` ${term.name.toLowerCase()} `) || (term.id === "stunned" && words.includes(" stun "));
  return glossary.filter((term) => keywords.includes(term.id) || mentions(term));
}

/**
 * Returns a card in words, for screen readers.
 * @param {Card} card
 */
export function describeCard(card) {
  const body = card.kind === "spell" ? "spell" : `${card.attack ?? 0} attack, ${card.health} health`;
  return `${card.name}, ${card.cost ?? 0} mana, ${body}. ${card.text}`.trim();
}

/**
 * A card as small as in a hand. It is only a picture, so its button must say what it is.
 * @param {Card} card
 * @param {Term[]} glossary
 * @param {import("../dom.js").Attributes} [more]
 */
export function smallCard(card, glossary, more) {
  const terms = card.kind === "spell" ? [] : termsOf(card, glossary);
  return view(
    "span",
    { class: "small-card", "data-kind": card.kind, "aria-hidden": true, ...more },
    picture(card.image, "art"),
    view("span", { class: "name" }, card.name),
    view("span", { class: "marks" }, ...terms.map((term) => icon(term.id))),
    ...badges(card),
  );
}

/**
 * A card with its rules.
 * @param {Card} card
 * @param {string} [caption]
 * @param {number} [seat] its owner's, if it is on the board
 */
export function largeCard(card, caption = card.kind, seat = undefined) {
  return view(
    "div",
    { class: "large-card", "data-kind": card.kind, "data-seat": seat },
    view("div", { class: "window" }, picture(card.image, "art"), ...badges(card)),
    view("h3", { class: "name" }, card.name),
    view("p", { class: "caption" }, caption),
    view("p", { class: "rules" }, card.text),
  );
}

/** @param {Term[]} terms */
export function termList(terms) {
  const entries = terms.map((term) =>
    view("li", {}, icon(term.id), view("span", {}, view("b", {}, term.name), ` ${term.meaning}`)),
  );
  return view("ul", { class: "terms" }, ...entries);
}

/**
 * A line for each other card that a card's text names, such as a token that it summons.
 * @param {Pick<Card, "id" | "summons">} card
 * @param {Card[]} all
 */
export function namedCards({ id, summons = [] }, all) {
  return cardList(all.filter((other) => other.id !== id && summons.includes(other.id)));
}

/**
 * @param {Card[]} cards
 * @param {{withCost?: boolean}} [manner]
 */
export function cardList(cards, { withCost = false } = {}) {
  const entries = cards.map((card) => {
    const body = card.kind === "spell" ? "" : ` ${card.attack ?? 0} attack, ${card.health} health.`;
    const cost = withCost && hasCost(card) ? ` ${card.cost} mana.` : "";
    const words = view("span", {}, view("b", {}, card.name), `${cost}${body} ${card.text}`);
    return view("li", {}, picture(card.image, "icon"), words);
  });
  return view("ul", { class: "terms named-cards" }, ...entries);
}

/**
 * A card with all that it takes to understand it.
 * @param {Card} card
 * @param {{cards: Card[], glossary: Term[]}} catalogue
 */
export const explainedCard = (card, { cards, glossary }) => [
  largeCard(card),
  namedCards(card, cards),
  termList(termsOf(card, glossary)),
];
