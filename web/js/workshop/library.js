// The player's cards and decks as one card file, and what the server makes of it.

/** @import { DraftEntry, Problem, Thing } from "../messages.js" */
/** @import { Catalogue } from "../tactics/types.js" */
/** @import { CardFile } from "./file.js" */
import { request } from "../api.js";
import { things } from "../things/things.js";
import { additions } from "./adding.js";

/**
 * @typedef {object} Checked the server's answer on a card file
 * @property {Problem[]} problems
 * @property {DraftEntry[]} cards one for each of the file's
 * @property {DraftEntry[]} decks
 * @property {CardFile} playable all that is ready, in its clean form
 * @property {Catalogue} catalogue the same, with the built-in cards
 */

/** @typedef {{cards: Thing[], decks: Thing[]}} Library */

/** @returns {Library} */
export const myLibrary = () => ({ cards: things.list("card"), decks: things.list("deck") });

/**
 * @param {Library} library
 * @returns {CardFile}
 */
export const fileOf = ({ cards, decks }) => ({
  cards: cards.map(({ data }) => data),
  decks: decks.map(({ data }) => data),
});

/** @param {Blob | CardFile} file */
const asBody = (file) => (file instanceof Blob ? file : new Blob([JSON.stringify(file)]));

/**
 * @param {Blob | CardFile} file
 * @returns {Promise<Checked>}
 */
export const checkFile = (file) => request("api/drafts/tactics", asBody(file));

/**
 * Stores some cards as they are now, for a match or a verdict, and returns the id of the set.
 * @param {CardFile} file
 * @returns {Promise<string>}
 */
export const storeFile = async (file) => (await request("api/cards", asBody(file))).id;

/**
 * Returns the places in a file of the cards that an entry needs, and of those that they need.
 * @param {DraftEntry} entry
 * @param {Checked} checked
 */
export function neededBy(entry, checked) {
  const needed = new Set(entry.needs);
  // A set's loop also visits what is added during it.
  for (const place of needed) for (const next of checked.cards[place].needs) needed.add(next);
  return [...needed].sort((a, b) => a - b);
}

/** @param {DraftEntry} entry */
export const isAtFault = ({ faults }) => faults.some(({ warning }) => !warning);

/**
 * Says why an entry cannot be played, or returns "" if it can.
 * @param {DraftEntry} entry
 * @param {Checked} checked
 * @param {CardFile} file the one that was checked
 */
export function whyWaiting(entry, checked, file) {
  if (entry.ready) return "";
  if (isAtFault(entry)) return "has a fault";
  const faulty = neededBy(entry, checked).filter((place) => isAtFault(checked.cards[place]));
  const names = faulty.map((place) => file.cards[place].name ?? "a card with no name");
  return `waits for ${names.join(" and ")} to be mended`;
}

/**
 * Treats cards and decks that have come from another device as an opened file: those that
 * the player had already are dropped, and those that clash with theirs get new ids.
 * @param {(thing: Thing) => boolean} hasCome
 */
export function fitIn(hasCome) {
  const { cards, decks } = myLibrary();
  const part = (/** @type {(thing: Thing) => boolean} */ isIn) =>
    fileOf({ cards: cards.filter(isIn), decks: decks.filter(isIn) });
  const wanted = additions(
    part(hasCome),
    part((thing) => !hasCome(thing)),
  );
  const text = (/** @type {unknown} */ data) => JSON.stringify(data);
  for (const [kind, come, entries] of /** @type {const} */ ([
    ["card", cards.filter(hasCome), wanted.cards],
    ["deck", decks.filter(hasCome), wanted.decks],
  ])) {
    const asTheyCame = new Set(come.map(({ data }) => text(data)));
    const asWanted = new Set(entries.map(text));
    for (const entry of entries) if (!asTheyCame.has(text(entry))) things.add(kind, entry);
    for (const thing of come) if (!asWanted.has(text(thing.data))) things.deleteForGood(thing);
  }
}
