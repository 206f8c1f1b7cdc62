// Playing with what has been made.

/** @import { Card } from "../tactics/types.js" */
import { startFrom } from "../tactics/learning.js";

/** Nobody comes back to a trial, so the lobby does not offer it. */
const TRIAL = { listed: false };

/**
 * Opens a board with a card in hand, mana to spare, and units of several sorts on both sides.
 * @param {string} cards the stored set's id
 * @param {Card} card
 */
export function tryCard(cards, card) {
  const isAvatar = card.kind === "avatar";
  const hand = isAvatar ? ["truestrike"] : [card.id, card.id, "truestrike"];
  const deck = Array(5).fill(hand).flat();
  const position = {
    round: 8,
    players: [{ hand, deck }, { deck: Array(15).fill("comodo-charger") }],
    units: [
      { at: "c3", owner: 1, card: isAvatar ? card.id : "avatar" },
      { at: "g3", owner: 2, card: "avatar" },
      { at: "d2", owner: 1, card: "hailstone-golem", health: 3 },
      { at: "f2", owner: 2, card: "rock-pulveriser" },
      { at: "e4", owner: 2, card: "young-flamewing", health: 2 },
      { at: "f4", owner: 2, card: "wraithling" },
    ],
  };
  return startFrom({ cards, position, opponent: "easy" }, TRIAL);
}

/**
 * @param {string} cards the stored set's id
 * @param {string} deck
 */
export const tryDeck = (cards, deck) => startFrom({ deckCards: cards, deck }, TRIAL);
