// Cards and decks as plain data, written as in a card file. They may have faults, which only the server judges.

import { randomWord } from "../things/things.js";

/**
 * @typedef {Record<string, any>} Entry a card, a deck, or a part of one
 * @typedef {{cards: Entry[], decks: Entry[]}} CardFile
 * @typedef {(string | number)[]} Path the keys that lead to a value
 */

/** A card file may have this many cards, and as many decks. */
export const MOST_ENTRIES = 1000;

/**
 * @param {unknown} list
 * @returns {Entry[]}
 */
const objectsIn = (list) => (Array.isArray(list) ? list.filter((item) => item && typeof item === "object") : []);

/**
 * @param {any} data
 * @returns {CardFile}
 */
export const asCardFile = (data) => ({ cards: objectsIn(data?.cards), decks: objectsIn(data?.decks) });

/**
 * @param {any} data
 * @param {Path} path
 * @returns {any}
 */
export const valueAt = (data, path) => path.reduce((part, key) => part?.[key], data);

/**
 * Returns a copy with one value changed. Undefined takes it out of its object or list.
 * @param {Entry} entry
 * @param {Path} path
 * @param {any} value
 * @returns {Entry}
 */
export function withValueAt(entry, path, value) {
  if (path.length === 0) return value;
  const copy = structuredClone(entry);
  const parent = valueAt(copy, path.slice(0, -1));
  const key = path[path.length - 1];
  if (value !== undefined) parent[key] = value;
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
  return copy;
}

/**
 * Writes each target that is one tile as its word, as a person would. The server spells them out.
 * @param {Entry} entry
 * @returns {Entry}
 */
export const withShortTargets = (entry) =>
  JSON.parse(JSON.stringify(entry), (_, value) => {
    const isOneTile = value?.what === "tile" && value.where === "at" && !value.pick;
    return isOneTile ? (value.of ?? "self") : value;
  });

/**
 * Returns an id that another person's cards will not have too.
 * @param {string} kind
 */
export const newId = (kind) => `${kind}-${randomWord().slice(-6)}`;

/**
 * A file may leave a card's kind out.
 * @param {Entry} card
 */
export const kindOf = (card) => String(card.kind ?? ("effects" in card ? "spell" : "creature"));
