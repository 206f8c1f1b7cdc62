// A seat's token never enters the address, so a copied link only lets others watch. A tab plays the seat that it was
// given, which lets two tabs play each other; the player's things list every seat, for the lobby to hand out again.

import { loadPreference, savePreference } from "./preferences.js";
import { things } from "./things/things.js";

/**
 * @typedef {string} Game the name that the API gives it
 * @typedef {{id: string, game: Game, seat: number, token: string, inviteUrl?: string}} Seat
 */

/** @param {string} match */
const seatKey = (match) => `gamehall-seat-${match}`;
/** @param {string} match */
const inviteKey = (match) => `gamehall-invite-${match}`;

// Where storage is blocked, the window's name is the one thing left that outlives a page and stays in its tab.

/** @param {string} key */
function loadInTab(key) {
  const spare = new URLSearchParams(window.name).get(key);
  try {
    return spare ?? sessionStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function saveInTab(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    const spare = new URLSearchParams(window.name);
    spare.set(key, value);
    window.name = String(spare);
  }
}

/** @returns {Seat[]} the seats that the player has taken */
export const mySeats = () => things.list("seat").map(({ data }) => data);

/**
 * Gives a seat to this tab.
 * @param {Seat} taken
 */
export function sitIn({ id, token, inviteUrl }) {
  saveInTab(seatKey(id), token);
  if (inviteUrl) saveInTab(inviteKey(id), inviteUrl);
}

/**
 * Gives a seat to this tab, and lists it.
 * @param {Seat} taken
 */
export function takeSeat({ id, game, seat, token, inviteUrl }) {
  const data = { id, game, seat, token, inviteUrl };
  sitIn(data);
  things.put({ kind: "seat", id: `${id}-${seat}`, data });
}

/** @param {string[]} ids of matches */
export const seatThings = (ids) => things.list("seat").filter(({ data }) => ids.includes(data.id));

/**
 * Takes some matches off the list, which the player has no more use for.
 * @param {string[]} ids
 */
export function forgetMatches(ids) {
  for (const thing of seatThings(ids)) things.deleteForGood(thing);
}

/**
 * Returns the player's seats in a match, the first seat first.
 * @param {string} id
 */
export const seatsIn = (id) =>
  mySeats()
    .filter((seat) => seat.id === id)
    .sort((a, b) => a.seat - b.seat);

/** Returns this browser's secret for joining. With it, joining again after a lost answer gives the same seat. */
export function joinKey() {
  let key = loadPreference("join-key") || loadInTab("gamehall-join-key");
  key ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
  savePreference("join-key", key);
  saveInTab("gamehall-join-key", key);
  return key;
}

/**
 * Returns this tab's token for a match, or "" if it is only watching.
 * @param {Game} game
 * @param {string} id
 */
export function tokenFor(game, id) {
  // A match made by visiting /game or /pacman hands its token over in a cookie.
  const prefix = `${seatKey(id)}=`;
  const cookie = document.cookie.split("; ").find((entry) => entry.startsWith(prefix));
  if (cookie) {
    takeSeat({ id, game, seat: 1, token: cookie.slice(prefix.length) });
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
    document.cookie = `${prefix}; Path=${new URL(".", location.href).pathname}; Max-Age=0`;
  }
  return loadInTab(seatKey(id));
}

/**
 * Returns the link to a match's second seat, if this tab is its host.
 * @param {string} id
 */
export const inviteFor = (id) => loadInTab(inviteKey(id));
