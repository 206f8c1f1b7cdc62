// Finding a card among them all, in the gallery and in the deck builder.

/** @import { Card } from "../tactics/types.js" */
import { view } from "../dom.js";
import { options, withValue } from "../parts.js";
import { kindOf } from "./file.js";
import { cardOf, catalogue, page, standingOf } from "./state.js";

export const COSTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/**
 * Returns what there is to show of one of the player's cards, even if it cannot be played yet.
 * @param {import("../messages.js").Thing} thing
 * @returns {Card}
 */
export function faceOf(thing) {
  const { id, name, cost, attack, health, art } = thing.data;
  const standing = standingOf(thing);
  const lender = page.state.builtIn?.cards.find((card) => card.id === art);
  return (
    cardOf(thing) ?? {
      id: standing?.id ?? id,
      name: String(name ?? "No name"),
      kind: kindOf(thing.data),
      cost: Number(cost) || 0,
      attack: Number(attack) || 0,
      health: Number(health) || 0,
      text: standing?.waiting ? `It ${standing.waiting}.` : "",
      image: lender?.image ?? "static/art/logo.svg",
    }
  );
}

/** Returns every card that a deck or an effect may name, unfinished ones too. */
export function cardChoices() {
  const cards = new Map(catalogue().cards.map((card) => [card.id, card]));
  for (const thing of page.state.library.cards.toReversed()) cards.set(faceOf(thing).id, faceOf(thing));
  return [...cards.values()];
}

/** @param {Card} card */
export function passesFilter(card) {
  const { words, kind, cost } = page.state.filter;
  const hasWords = `${card.name} ${card.text}`.toLowerCase().includes(words.toLowerCase());
  return hasWords && (!kind || card.kind === kind) && (!cost || card.cost === Number(cost));
}

/** @param {string[]} kinds those that can be chosen */
export function filterFields(kinds) {
  /**
   * @param {"words" | "kind" | "cost"} key
   * @param {string} label
   * @param {string[]} [values] make it a list
   */
  const field = (key, label, values) => {
    const take = withValue((value) => page.change({ filter: { ...page.state.filter, [key]: value } }));
    const attributes = { id: `filter-${key}`, value: page.state.filter[key] };
    const control = values
      ? view("select", { ...attributes, onchange: take }, options(["", ...values].map((each) => [each, each || "any"])))
      : view("input", { ...attributes, type: "search", oninput: take });
    return view("label", { class: "field" }, label, control);
  };
  return [field("words", "Search"), field("kind", "Kind", kinds), field("cost", "Cost", COSTS.map(String))];
}
