// Playing again: at once against the computer, and with a friend once both have asked.

import { currentMatch } from "../addresses.js";
import { request } from "../api.js";
import { seatsIn, tokenFor } from "../seats.js";
import { enterMatch, startMatch } from "../starting.js";
import { match, page } from "./match.js";
import { followReplacement } from "./replacement.js";

const LOOK_EVERY_MS = 2000;

const rematchPath = () => `api/matches/${encodeURIComponent(currentMatch())}/rematch`;

/**
 * Starts a new match with the cards, decks and timer of another, or its position.
 * @param {string} id a match that the player is in
 * @param {number} seat theirs
 */
export async function startLike(id, seat) {
  const { matches } = await request(`api/matches?${new URLSearchParams({ ids: id })}`);
  if (matches.length === 0) throw new Error("That match is no longer on the server.");
  const [{ cards, names, options }] = matches;
  const { decks, opponent, turnSeconds, guestChooses, lesson, puzzle, retry, winThisTurn } = options;
  const start = { lesson: lesson?.id, puzzle: puzzle?.number, ...retry, winThisTurn };
  const [deck, opponentDeck] = decks;
  const name = names[seat - 1];
  await startMatch({ game: "tactics", cards, name, deck, opponentDeck, opponent, turnSeconds, guestChooses, ...start });
}

export async function askForRematch() {
  if (match().opponent !== "human" || match().waiting) return startLike(currentMatch(), match().seat);
  const seat = await request(rematchPath(), {}, tokenFor("tactics", currentMatch()));
  await enterMatch({ ...seat, game: "tactics" });
}

/** Keeps looking for a friend's offer of a rematch, and shows it when it comes. */
export async function watchForRematch() {
  const found = document.hidden ? undefined : await request(rematchPath()).catch(() => undefined);
  if (!found?.offered) {
    setTimeout(watchForRematch, LOOK_EVERY_MS);
    return;
  }
  if (found.replaces) {
    const seat = await followReplacement(currentMatch(), tokenFor("tactics", currentMatch())).catch(() => undefined);
    if (seat) enterMatch(seat, { inPlace: true });
    else setTimeout(watchForRematch, LOOK_EVERY_MS);
    return;
  }
  const ownOffer = seatsIn(found.id).some(({ token }) => token === tokenFor("tactics", currentMatch()));
  page.change({ rematch: ownOffer ? "mine" : "theirs" });
}
