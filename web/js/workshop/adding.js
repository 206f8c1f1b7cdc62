// Opening a file or a link. It adds to what the player has, and never replaces any of it.

/** @import { CardFile, Entry } from "./file.js" */
/** @import { Checked } from "./library.js" */
import { nameWith } from "../things/kinds.js";
import { asCardFile, withShortTargets } from "./file.js";

/**
 * Returns a file in the form that the workshop edits: each entry clean if it can be, and else as written, with its id.
 * @param {Checked} checked
 * @returns {CardFile}
 */
export function editable(checked) {
  const tidy = (/** @type {"cards" | "decks"} */ list) => {
    const clean = (checked.playable?.[list] ?? []).map(withShortTargets);
    const byId = new Map(clean.map((entry) => [entry.id, entry]));
    return checked[list].map(({ id, ready, unfinished }) => (ready ? byId.get(id) : { ...unfinished, id }));
  };
  return asCardFile({ cards: tidy("cards"), decks: tidy("decks") });
}

/**
 * Returns an entry with a new id, and with the new ids of the cards that it names.
 * @param {Entry} entry
 * @param {string} id
 * @param {Map<string, string>} cardIds
 * @returns {Entry}
 */
function renamed(entry, id, cardIds) {
  const newName = (/** @type {string} */ old) => cardIds.get(old) ?? old;
  // Two of one name could not be told apart in a list.
  const name = id === entry.id || !entry.name ? entry.name : nameWith(String(entry.name), ` ${id.split("-").at(-1)}`);
  return JSON.parse(JSON.stringify({ ...entry, id, name }), (key, value) => {
    if (key === "cards" && Array.isArray(value)) return value.map(newName);
    return key === "card" || key === "avatar" ? newName(value) : value;
  });
}

/**
 * Gives each entry the first of id, id-2, id-3 and so on that is free, or that has just the same entry already.
 * @param {Entry[]} incoming
 * @param {Entry[]} own
 * @param {Map<string, string>} ids is filled with the new ids, by the old
 * @param {Map<string, string>} cardIds
 * @returns {Entry[]} those that the player does not have
 */
function place(incoming, own, ids, cardIds) {
  const ownById = new Map(own.map((entry) => [entry.id, JSON.stringify(entry)]));
  const incomingIds = new Set(incoming.map(({ id }) => id));
  const numbers = incoming.map(() => 1);
  const entryAt = (/** @type {number} */ i) => renamed(incoming[i], ids.get(incoming[i].id) ?? incoming[i].id, cardIds);
  const isFirstWithItsId = (/** @type {number} */ i) => incoming.findIndex(({ id }) => id === incoming[i].id) === i;
  const clashes = (/** @type {number} */ i) => {
    const entry = entryAt(i);
    if (numbers[i] > 1 && incomingIds.has(entry.id)) return true;
    return ownById.has(entry.id) && ownById.get(entry.id) !== JSON.stringify(entry);
  };
  // A new id changes the cards that name it, so those are looked at again.
  for (let settled = false; !settled; ) {
    settled = true;
    for (const i of [...incoming.keys()].filter(isFirstWithItsId)) {
      while (clashes(i)) {
        ids.set(incoming[i].id, `${String(incoming[i].id ?? "").slice(0, 34) || "new"}-${++numbers[i]}`);
        settled = false;
      }
    }
  }
  return incoming.map((_, i) => entryAt(i)).filter((entry) => ownById.get(entry.id) !== JSON.stringify(entry));
}

/**
 * Returns what a file has that the player does not, under ids that they are not using.
 * @param {CardFile} incoming
 * @param {CardFile} own
 */
export function additions(incoming, own) {
  /** @type {Map<string, string>} */
  const cardIds = new Map();
  const cards = place(incoming.cards, own.cards, cardIds, cardIds);
  // A deck that names no avatar has the one with that id, which may have been given another.
  const avatar = cardIds.has("avatar") ? { avatar: "avatar" } : {};
  const decks = incoming.decks.map((deck) => ({ ...deck, ...(deck.avatar ? {} : avatar) }));
  return { cards, decks: place(decks, own.decks, new Map(), cardIds) };
}
