/** @import { Seat } from "./seats.js" */
import { currentMatch } from "./addresses.js";
import { view } from "./dom.js";
import { button } from "./parts.js";
import { seatsIn, sitIn, tokenFor } from "./seats.js";

/**
 * Returns the seats that the player holds in this page's match, if this tab is only watching it.
 * @param {string} game
 */
export const seatsToOffer = (game) => (tokenFor(game, currentMatch()) ? [] : seatsIn(currentMatch()));

/**
 * @param {Seat[]} held
 * @param {string[]} labels what the players are called, by seat
 */
export function seatOffer(held, labels) {
  const buttons = held.map((seat) => {
    const sit = () => {
      sitIn(seat);
      location.reload();
    };
    return button(
      { class: "primary", onclick: sit },
      held.length > 1 ? `Play as ${labels[seat.seat - 1]}` : "Take your seat",
    );
  });
  const words = view("p", {}, "You are watching a match of your own.");
  return (
    held.length > 0 && view("aside", { id: "seat-offer", class: "bar", "aria-label": "Your seat" }, words, buttons)
  );
}
