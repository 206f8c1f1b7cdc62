// A seat's token lives in this tab's sessionStorage and never in the address,
// so a reload keeps the seat and a copied link only lets others watch.

/** @param {string} match */
const keyOf = (match) => `gamehall-seat-${match}`;

/**
 * Returns this tab's token for a match, or "" if it is only watching.
 * @param {string} match
 * @returns {string}
 */
export function tokenFor(match) {
  // A match made by visiting /game or /pacman hands its token over in a cookie.
  const prefix = `${keyOf(match)}=`;
  const cookie = document.cookie.split("; ").find((entry) => entry.startsWith(prefix));
  if (cookie) {
    sessionStorage.setItem(keyOf(match), cookie.slice(prefix.length));
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
    document.cookie = `${prefix}; Path=/; Max-Age=0`;
  }
  return sessionStorage.getItem(keyOf(match)) ?? "";
}

/** @returns {string} the id of the match that this page shows */
export function currentMatch() {
  return new URLSearchParams(location.search).get("match") ?? "";
}

/**
 * Takes the seat in a new match and goes to its page.
 * @param {"tactics" | "pacman"} game
 * @param {{id: string, token: string}} seat
 */
export function enterMatch(game, { id, token }) {
  sessionStorage.setItem(keyOf(id), token);
  location.assign(`${game === "tactics" ? "/game" : "/pacman"}?match=${encodeURIComponent(id)}`);
}
