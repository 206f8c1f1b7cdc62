// The decks that the player has made in the workshop, for the lobby, a league, and joining a friend.

/** @import { Card, Deck } from "./types.js" */
import { titleOf } from "../things/kinds.js";
import { things } from "../things/things.js";
import { checkFile, fileOf, myLibrary, storeFile, whyWaiting } from "../workshop/library.js";

/** It starts the id of such a deck in a form. No real id has a colon. */
const MINE = "mine:";

/** @param {string} id a deck's, in a form */
export const isMine = (id) => id.startsWith(MINE);

/**
 * @typedef {object} MyDecks
 * @property {(Deck & {from: Card[]})[]} ready each with the cards that it is made of
 * @property {{id: string, words: string}[]} waiting those that cannot be played yet, and why
 * @property {import("../workshop/file.js").CardFile} [playable]
 */

/** Returns the player's cards and decks as JSON, which changes when any of them does. */
export const myCardFile = () => JSON.stringify(fileOf(myLibrary()));

/** @returns {Promise<MyDecks>} */
export async function checkMyDecks(text = myCardFile()) {
  const file = JSON.parse(text);
  if (file.decks.length === 0) return { ready: [], waiting: [] };
  const checked = await checkFile(file);
  if (!checked.catalogue) throw new Error(checked.problems[0].message);
  const { cards, decks } = checked.catalogue;
  const isReady = (/** @type {Deck} */ deck) => checked.decks.some(({ id, ready }) => ready && id === deck.id);
  const ready = decks.filter(isReady).map((deck) => ({ ...deck, id: MINE + deck.id, from: cards }));
  const waiting = checked.decks.flatMap((entry, i) => {
    const why = whyWaiting(entry, checked, file);
    return why ? [{ id: MINE + entry.id, words: `${titleOf("deck", file.decks[i])} ${why}.` }] : [];
  });
  return { ready, waiting, playable: checked.playable };
}

/**
 * Returns the fields by which a request names some chosen decks. The player's own are stored as they are at this moment,
 * whichever tab or device changed them last.
 * @param {{deck: string, opponentDeck?: string}} chosen
 */
export async function deckFields({ deck, opponentDeck = "" }) {
  const mine = [deck, opponentDeck].filter(isMine);
  let set = "";
  if (mine.length > 0) {
    await things.sync();
    const { ready, waiting, playable } = await checkMyDecks();
    const missing = mine.find((id) => !ready.some((each) => each.id === id));
    if (missing || !playable)
      throw new Error(waiting.find(({ id }) => id === missing)?.words ?? "That deck has been deleted.");
    set = await storeFile(playable);
  }
  return {
    deck: deck.replace(MINE, ""),
    deckCards: isMine(deck) ? set : "",
    opponentDeck: opponentDeck.replace(MINE, ""),
    opponentCards: isMine(opponentDeck) ? set : "",
  };
}
