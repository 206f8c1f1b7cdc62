// The deck builder.

/** @import { Card } from "../tactics/types.js" */
/** @import { Bench } from "./fields.js" */
/** @import { Path } from "./file.js" */
import { element, picture } from "../dom.js";
import { badge } from "../tactics/card-face.js";
import { namesOf } from "./card-form.js";
import { button, choiceField, group, typedField } from "./fields.js";
import { valueAt } from "./file.js";

const MOST_COST = 9;

/** What the list of all cards is narrowed to. It outlasts the form, which is built again at each change. */
const filter = { words: "", kind: "", cost: "" };

/** @param {Card} card */
const passes = (card) =>
  `${card.name} ${card.text}`.toLowerCase().includes(filter.words.toLowerCase()) &&
  (filter.kind ? card.kind === filter.kind : card.kind === "creature" || card.kind === "spell") &&
  (!filter.cost || card.cost === Number(filter.cost));

/**
 * @param {string} id
 * @param {Card} card
 * @param {string} sign what a press does, or how many the deck has
 * @param {() => void} press
 */
function cardButton(id, card, sign, press) {
  const stats = card.kind === "spell" ? "" : ` ${card.attack}/${card.health}`;
  const words = element("span", {}, element("b", {}, card.name), stats, element("small", {}, card.text));
  const built = button(id, "", press);
  built.append(badge("cost", card.cost), picture(card.image), words, element("span", { class: "sign" }, sign));
  return built;
}

/**
 * @param {keyof typeof filter} key
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {() => void} change
 */
function filterField(key, label, control, change) {
  control.id = `filter-${key}`;
  control.value = filter[key];
  control.addEventListener("input", () => {
    filter[key] = control.value;
    change();
  });
  return element("label", { class: "field" }, label, control);
}

/** @param {string[]} values */
const anyOf = (values) =>
  element("select", {}, ...["", ...values].map((value) => element("option", { value }, value || "any")));

/**
 * Returns a deck's cards, one id for each copy.
 * @param {any} deck
 * @returns {string[]}
 */
const idsOf = (deck) => (Array.isArray(deck.cards) ? deck.cards : []);

/**
 * @param {Bench} bench
 * @param {Path} path
 */
export function deckForm(bench, path) {
  const list = [...path, "cards"];
  const ids = idsOf(valueAt(bench.file(), path));
  const all = bench.catalogue().cards.toSorted((a, b) => a.cost - b.cost);
  const unknown = [...new Set(ids)].filter((id) => !all.some((card) => card.id === id));
  const remove = (/** @type {string} */ id) => () => bench.set([...list, ids.lastIndexOf(id)], undefined);
  const held = all
    .filter((card) => ids.includes(card.id))
    .map((card) =>
      cardButton(`take-${card.id}`, card, `×${ids.filter((id) => id === card.id).length} −`, remove(card.id)),
    );
  const offered = element("div", { id: "offered", class: "card-list" });
  const offer = () => {
    const add = (/** @type {Card} */ card) =>
      cardButton(`add-${card.id}`, card, "+", () => bench.set(list, [...ids, card.id]));
    offered.replaceChildren(...all.filter(passes).map(add));
  };
  offer();
  const costs = Array.from({ length: MOST_COST + 1 }, (_, cost) => String(cost));
  return group(
    path,
    "Deck",
    typedField(bench, [...path, "name"], "Name"),
    typedField(bench, [...path, "about"], "A line for the lobby"),
    choiceField(bench, [...path, "avatar"], "Avatar", [
      ["", "(the usual)"],
      ...namesOf(all.filter(({ kind }) => kind === "avatar")),
    ]),
    group(
      [...path, "all"],
      "Press a card to add it",
      filterField("words", "Search", element("input", { type: "search" }), offer),
      filterField("kind", "Kind", anyOf(["creature", "spell", "token"]), offer),
      filterField("cost", "Cost", anyOf(costs), offer),
      offered,
    ),
    group(
      list,
      `In the deck: ${ids.length}. Press one to take it out`,
      element(
        "div",
        { id: "held", class: "card-list" },
        ...held,
        ...unknown.map((id) => button(`take-${id}`, `${id} −`, remove(id))),
      ),
    ),
  );
}

/**
 * Builds a bar for each cost, as high as the deck has cards of it.
 * @param {any} deck
 * @param {Card[]} cards
 */
export function manaCurve(deck, cards) {
  const costs = idsOf(deck).map((id) => cards.find((card) => card.id === id)?.cost);
  const counts = Array.from({ length: MOST_COST + 1 }, (_, cost) => costs.filter((each) => each === cost).length);
  const bars = counts.map((count, cost) => {
    const bar = element("i");
    bar.style.setProperty("--share", String(count / Math.max(...counts, 1)));
    return element("span", {}, String(count || ""), bar, element("b", {}, String(cost)));
  });
  const label = `Cards at each cost from 0: ${counts.join(", ")}`;
  return element("div", { id: "curve", role: "img", "aria-label": label }, ...bars);
}
