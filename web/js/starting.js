// Going to a match.

/** @import { Game, Seat } from "./seats.js" */
import { matchPage } from "./addresses.js";
import { request } from "./api.js";
import { sitIn, takeSeat } from "./seats.js";
import { things } from "./things/things.js";

/**
 * Takes a seat and goes to its match's page.
 * @param {Seat} seat
 * @param {{listed?: boolean, inPlace?: boolean}} [manner] a trial is not listed; in place, Back does not return here
 */
export async function enterMatch(seat, { listed = true, inPlace = false } = {}) {
  if (listed) takeSeat(seat);
  else sitIn(seat);
  await things.prepareToLeave();
  if (inPlace) location.replace(matchPage(seat.game, seat.id));
  else location.assign(matchPage(seat.game, seat.id));
}

/** Whether a match is being made, or its page is loading. A second press must not make another. */
let starting = false;

function stopStarting() {
  starting = false;
}

/**
 * Creates a match and goes to its page.
 * @param {{game: Game} & Record<string, unknown>} options the body of POST /api/matches
 * @param {{listed?: boolean}} [manner]
 */
export async function startMatch(options, manner) {
  if (starting) return;
  starting = true;
  // Back can bring the page out of the browser's cache just as it was left.
  addEventListener("pagehide", stopStarting, { once: true });
  try {
    const created = await request("api/matches", options);
    await enterMatch({ seat: 1, ...created, game: options.game }, manner);
  } catch (error) {
    stopStarting();
    throw error;
  }
}
