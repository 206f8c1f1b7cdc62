// Playing again: at once against the computer, and with a friend once both have asked.

import { currentMatch, matchPage } from "../addresses.js";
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
 * @returns {Promise<void>}
 */
export async function startLike(id, seat) {
  const { matches } = await request(`api/matches?${new URLSearchParams({ ids: id })}`);
  if (matches.length === 0) throw new Error("That match is no longer on the server.");
  const [{ cards, names, options }] = matches;
  // The host chose the first match's terms, and its guest's deck is no part of them.
  if (options.replaces) return startLike(options.replaces, seat);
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

/** What a host is told before they agree to a new invite, on any page. */
export const NEW_INVITE_WARNING =
  "This calls the match off, unless your guest has already played in it. A fresh one starts, with the same decks and timer.";

/**
 * Ends a match, so that its link seats nobody, and starts another like it.
 * @param {string} id
 * @param {string} token its host's
 */
export async function inviteAgain(id, token) {
  // It is too late only once a guest has played, and then the link is spent anyway.
  await request(`api/matches/${encodeURIComponent(id)}/call-off`, {}, token).catch((error) => {
    if (error.cause !== 409) throw error;
  });
  await startLike(id, 1);
}

/**
 * Takes a player or a spectator to the match that has replaced this one, and reports whether there is one.
 * @returns {Promise<boolean>}
 */
export async function goToReplacement() {
  try {
    const { id, replaces } = await request(rematchPath());
    if (!replaces) return false;
    const token = tokenFor("tactics", currentMatch());
    const seat = token ? await followReplacement(currentMatch(), token) : undefined;
    if (seat) await enterMatch(seat, { inPlace: true });
    else location.replace(matchPage("tactics", id));
    return true;
  } catch {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    return goToReplacement();
  }
}

/** Keeps looking for a friend's offer of a rematch, and shows it when it comes. */
export async function watchForRematch() {
  const found = document.hidden ? undefined : await request(rematchPath()).catch(() => undefined);
  if (found?.replaces) {
    goToReplacement(); // an earlier gamehall ended such a match with a concession
  } else if (found?.offered) {
    const ownOffer = seatsIn(found.id).some(({ token }) => token === tokenFor("tactics", currentMatch()));
    page.change({ rematch: ownOffer ? "mine" : "theirs" });
  } else {
    setTimeout(watchForRematch, LOOK_EVERY_MS);
  }
}
