/** @import { Game } from "./seats.js" */
import { currentMatch } from "./addresses.js";
import { element } from "./dom.js";
import { seatsIn, takeSeat, tokenFor } from "./seats.js";

/**
 * Offers a tab that is only watching any seat that its browser holds in the match.
 * @param {Game} game
 * @param {string[]} labels what the players are called, by seat
 */
export function offerSeats(game, labels) {
  const held = seatsIn(currentMatch());
  if (held.length === 0 || tokenFor(game, currentMatch()) || document.getElementById("seat-offer")) return;
  const buttons = held.map((seat) => {
    const text = held.length > 1 ? `Play as ${labels[seat.seat - 1]}` : "Take your seat";
    const button = element("button", { type: "button", class: "button primary" }, text);
    button.addEventListener("click", () => {
      takeSeat(seat);
      location.reload();
    });
    return button;
  });
  const words = element("p", {}, "You are watching a match of your own.");
  document.body.append(
    element("aside", { id: "seat-offer", class: "bar", "aria-label": "Your seat" }, words, ...buttons),
  );
}
