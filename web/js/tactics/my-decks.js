// The decks that this browser has made in the workshop, for the lobby and for joining a friend.

/** @import { Catalogue, Deck } from "./deck-picker.js" */
import { request } from "../api.js";
import { loadPreference } from "../preferences.js";
import { asCardFile, DRAFT_KEY } from "../workshop/file.js";

/** It starts the id of such a deck in a form. No real id has a colon. */
const MINE = "mine:";
const MOST_TRIED = 10;

/** @type {Blob | undefined} the part of the draft that has no fault */
let sound;
/** @type {string | undefined} */
let storedId;

/** @param {object} file */
const check = (file) => request("api/drafts/tactics", new Blob([JSON.stringify(file)]));

/**
 * Returns the decks that are fit to play, each with the cards that it is made of.
 * @returns {Promise<Deck[]>}
 */
export async function loadMyDecks() {
  try {
    const draft = asCardFile(JSON.parse(loadPreference(DRAFT_KEY)));
    if (draft.decks.length === 0) return [];
    let answer = await check(draft);
    if (!answer.file) {
      // A deck that is half built must not hide the others.
      const alone = await Promise.all(
        draft.decks.slice(0, MOST_TRIED).map((deck) => check({ ...draft, decks: [deck] })),
      );
      answer = await check({ ...draft, decks: draft.decks.filter((_, i) => alone[i]?.file) });
    }
    sound = new Blob([JSON.stringify(answer.file)]);
    /** @type {Catalogue} */
    const { cards, decks } = answer.catalogue;
    const isMine = (/** @type {Deck} */ deck) => answer.file.decks.some((/** @type {Deck} */ { id }) => id === deck.id);
    return decks.filter(isMine).map((deck) => ({ ...deck, id: MINE + deck.id, from: cards }));
  } catch {
    return []; // there is no draft, or its cards have faults, which the workshop shows
  }
}

/**
 * Returns a deck's id, and for one of this browser's the id of its set, which it stores.
 * @param {string} chosen
 * @returns {Promise<[deck: string, cards: string]>}
 */
export async function locateDeck(chosen) {
  if (!chosen.startsWith(MINE)) return [chosen, ""];
  storedId ??= (await request("api/cards", sound)).id;
  return [chosen.slice(MINE.length), storedId ?? ""];
}

/**
 * Returns the fields by which a request names two chosen decks.
 * @param {Record<string, string>} chosen
 */
export async function deckFields(chosen) {
  const [deck, deckCards] = await locateDeck(chosen.deck);
  const [opponentDeck, opponentCards] = await locateDeck(chosen.opponentDeck);
  return { deck, deckCards, opponentDeck, opponentCards };
}
