// What only a match between people has: the invite, who is here, and the turn's clock.

/** @import { Command } from "./types.js" */
import { currentMatch } from "../addresses.js";
import { byId, clockText, element, setText } from "../dom.js";
import { inviteFor } from "../seats.js";
import { linkToCopy } from "../share.js";
import { isMyTurn, match } from "./match.js";

const HURRY_SECONDS = 10;
let deadline = 0;
let clockTimer = 0;

function showClock() {
  clearTimeout(clockTimer);
  const left = Math.max(deadline - performance.now(), 0);
  const seconds = Math.ceil(left / 1000);
  const hurry = deadline > 0 && seconds <= HURRY_SECONDS;
  const clock = byId("clock");
  clock.hidden = deadline === 0;
  clock.textContent = clockText(seconds);
  clock.classList.toggle("hurry", hurry);
  // A screen reader is told once, and not every second.
  const warning = hurry && isMyTurn() ? "Your turn is about to end." : "";
  setText(byId("clock-warning"), warning);
  if (left > 0) clockTimer = setTimeout(showClock, left % 1000 || 1000);
}

export function removeInvite() {
  document.getElementById("invite")?.remove();
}

function showInvite() {
  const url = inviteFor(currentMatch());
  if (document.getElementById("invite")) return;
  const link = url
    ? linkToCopy("invite-link", "Send this link to your friend", url)
    : element("p", {}, `Waiting for ${match.names[1] || "your friend"} to join. You may start your turn.`);
  document.body.prepend(element("aside", { id: "invite", class: "bar", "aria-label": "Invite" }, link));
}

/**
 * Takes in a setMatch. Its clock counts from its arrival, so it must not wait behind animations.
 * @param {Command} command
 */
export function setMatch({ names, labels, waiting, millisLeft }) {
  match.names = names;
  match.labels = labels;
  match.waiting = waiting;
  if (waiting && match.seat === 1) showInvite();
  else removeInvite();
  deadline = millisLeft > 0 ? performance.now() + millisLeft : 0;
  showClock();
}

/** A reload takes a moment, and is no news to the other player. */
const AWAY_DELAY_MS = 1500;
let awayTimer = 0;

/**
 * Takes in who is connected.
 * @param {boolean[]} here by seat
 * @param {() => void} refresh
 */
export function setPresence(here, refresh) {
  const show = (/** @type {boolean[]} */ shown) => {
    match.here = shown;
    refresh();
  };
  clearTimeout(awayTimer);
  show(here.map((isHere, i) => isHere || match.here[i]));
  awayTimer = setTimeout(() => show(here), AWAY_DELAY_MS);
}
