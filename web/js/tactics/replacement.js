// When a guest brings a deck, another match replaces theirs. The host's seat has to follow.

/** @import { Seat } from "../seats.js" */
import { request } from "../api.js";
import { forgetMatches, takeSeat } from "../seats.js";

/**
 * Moves a seat in a match that has ended to the one that replaced it, if any did.
 * @param {string} id
 * @param {string} token
 * @returns {Promise<Seat | undefined>}
 */
export async function followReplacement(id, token) {
  const path = `api/matches/${encodeURIComponent(id)}/rematch`;
  const { replaces } = await request(path);
  if (!replaces) return undefined;
  const seat = { ...(await request(path, {}, token)), game: "tactics" };
  takeSeat(seat);
  forgetMatches([id]);
  return seat;
}
