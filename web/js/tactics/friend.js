// What only a match between people has: the invite, who is here, and the turn's clock.

/** @import { SetMatch } from "../messages.js" */
import { currentMatch } from "../addresses.js";
import { view } from "../dom.js";
import { inviteFor } from "../seats.js";
import { linkToCopy } from "../share.js";
import { match, page } from "./match.js";

let clockTimer = 0;

/** @param {number} deadline */
function countDownTo(deadline) {
  const left = Math.max(deadline - performance.now(), 0);
  page.change({ secondsLeft: Math.ceil(left / 1000) });
  if (left > 0) clockTimer = setTimeout(() => countDownTo(deadline), left % 1000 || 1000);
}

export function inviteBar() {
  const { waiting, seat, over, names } = match();
  if (!waiting || seat !== 1 || over) return undefined;
  const url = inviteFor(currentMatch());
  const link = url
    ? linkToCopy("invite-link", "Send this link to your friend", url)
    : view("p", {}, `Waiting for ${names[1] || "your friend"} to join. You may start your turn.`);
  return view("aside", { id: "invite", class: "bar", "aria-label": "Invite" }, link);
}

/**
 * Its clock counts from its arrival, so it must not wait behind animations.
 * @param {SetMatch} command
 */
export function setMatch({ names, labels, waiting, millisLeft }) {
  clearTimeout(clockTimer);
  page.change({ names, labels, waiting, secondsLeft: undefined });
  if (millisLeft > 0) countDownTo(performance.now() + millisLeft);
}

/** A reload takes a moment, and is no news to the other player. */
const AWAY_DELAY_MS = 1500;
let awayTimer = 0;

/** @param {boolean[]} here who is connected, by seat */
export function setPresence(here) {
  clearTimeout(awayTimer);
  page.change({ here: here.map((isHere, i) => isHere || match().here[i]) });
  awayTimer = setTimeout(() => page.change({ here }), AWAY_DELAY_MS);
}
