// The deck builder.

/** @import { Card } from "../tactics/types.js" */
import { view } from "../dom.js";
import { button, picture } from "../parts.js";
import { badge } from "../tactics/card-face.js";
import { titleOf } from "../things/kinds.js";
import { things } from "../things/things.js";
import { COSTS, cardChoices, filterFields, passesFilter } from "./card-lists.js";
import { choiceField, group, namesOf, typedField } from "./fields.js";
import { page, read, write } from "./state.js";

/**
 * @param {string} id
 * @param {Card} card
 * @param {string} sign what a press does, or how many the deck has
 * @param {() => void} onclick
 */
function cardButton(id, card, sign, onclick) {
  const stats = card.kind === "spell" ? "" : ` ${card.attack}/${card.health}`;
  const words = view("span", {}, view("b", {}, card.name), stats, view("small", {}, card.text));
  return button(
    { id, onclick },
    badge("cost", card.cost),
    picture(card.image),
    words,
    view("span", { class: "sign" }, sign),
  );
}

/** @returns {string[]} the cards of the deck on the bench, one id for each copy */
const held = () => (Array.isArray(read(["cards"])) ? read(["cards"]) : []);

/** @param {string} id */
const add = (id) => () => write(["cards"], [...held(), id]);

/** @param {string} id */
const takeOut = (id) => () => write(["cards", held().lastIndexOf(id)], undefined);

/** @param {string} id one that no card has */
function offerToBringBack(id) {
  const deleted = things.all().find(({ kind, data }) => kind === "card" && data.id === id);
  if (!deleted?.deleted) return undefined;
  return button(
    { id: `bring-back-${id}`, onclick: () => things.bringBack(deleted) },
    `Bring back ${titleOf("card", deleted.data)}, which was deleted`,
  );
}

export function deckForm() {
  const ids = held();
  const all = cardChoices().toSorted((a, b) => a.cost - b.cost);
  const count = (/** @type {string} */ id) => `×${ids.filter((other) => other === id).length} −`;
  const unknown = [...new Set(ids)].filter((id) => !all.some((card) => card.id === id));
  const isUsual = (/** @type {Card} */ { kind }) => kind === "creature" || kind === "spell";
  const offered = all.filter((card) => passesFilter(card) && (page.state.filter.kind || isUsual(card)));
  const avatars = namesOf(all.filter(({ kind }) => kind === "avatar"));
  return group(
    [],
    "Deck",
    typedField(["name"], "Name"),
    typedField(["about"], "A line for the lobby"),
    choiceField(["avatar"], "Avatar", [["", "(the usual)"], ...avatars]),
    group(
      ["all"],
      "Press a card to add it",
      filterFields(["creature", "spell", "token"]),
      view(
        "div",
        { id: "offered", class: "card-list" },
        offered.map((card) => cardButton(`add-${card.id}`, card, "+", add(card.id))),
      ),
    ),
    group(
      ["cards"],
      `In the deck: ${ids.length}. Press one to take it out`,
      view(
        "div",
        { id: "held", class: "card-list" },
        all
          .filter((card) => ids.includes(card.id))
          .map((card) => cardButton(`take-${card.id}`, card, count(card.id), takeOut(card.id))),
        unknown.map((id) => button({ id: `take-${id}`, onclick: takeOut(id) }, `${id} ${count(id)}`)),
        unknown.map(offerToBringBack),
      ),
    ),
  );
}

/** A bar for each cost, as high as the deck has cards of it. */
export function manaCurve() {
  const cards = cardChoices();
  const costs = held().map((id) => cards.find((card) => card.id === id)?.cost);
  const counts = COSTS.map((cost) => costs.filter((each) => each === cost).length);
  const bars = counts.map((count, cost) => {
    const bar = view("i", { style: { "--share": count / Math.max(...counts, 1) } });
    return view("span", {}, count || "", bar, view("b", {}, cost));
  });
  const label = `Cards at each cost from 0: ${counts.join(", ")}`;
  return view("div", { id: "curve", role: "img", "aria-label": label }, bars);
}
