/** @import { Game, Seat } from "./seats.js" */
import { matchPage } from "./addresses.js";
import { takeSeat } from "./seats.js";

/**
 * Calls the server. A failure throws an Error whose message is fit to show, and whose cause is the status, if any.
 * @param {string} path
 * @param {object | FormData | Blob} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function request(path, body) {
  const isUpload = body instanceof FormData || body instanceof Blob;
  const post = { method: "POST", body: isUpload ? body : JSON.stringify(body) };
  const response = await fetch(path, body ? post : {}).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok) return reply;
  const cause = response.status;
  throw new Error(reply?.error?.message ?? `The server answered with status ${cause}.`, { cause });
}

/**
 * Takes a seat and goes to its match's page.
 * @param {Seat} seat
 */
export function enterMatch(seat) {
  takeSeat(seat);
  location.assign(matchPage(seat.game, seat.id));
}

/**
 * Creates a match and goes to its page.
 * @param {{game: Game} & Record<string, unknown>} options the body of POST /api/matches
 */
export async function startMatch(options) {
  const created = await request("/api/matches", options);
  enterMatch({ ...created, game: options.game, seat: 1 });
}
