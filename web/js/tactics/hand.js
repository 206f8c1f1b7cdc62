import { draw, view } from "../dom.js";
import { describeCard, smallCard } from "./card-face.js";
import { match, may } from "./match.js";
import { animate } from "./motion.js";

const SLOTS = [1, 2, 3, 4, 5, 6];

/** @param {Element} face */
const slideIn = (face) => animate(face, [{ opacity: 0.2, translate: "2rem 0" }, {}], 220, { easing: "ease-out" });

/** @param {string} guided the id of the button that the coach points at */
export function drawHand(guided) {
  const buttons = SLOTS.map((slot) => {
    const { card, selected = false } = match().hand[slot] ?? {};
    const playable = card && may("play", slot);
    const state = playable ? "playable" : "not playable now";
    const label = card ? `Card ${slot}, ${state}: ${describeCard(card)}` : `Card ${slot}: empty`;
    const attributes = {
      id: `card-${slot}`,
      type: "button",
      class: ["slot", playable && "playable", guided === `card-${slot}` && "guided"],
      disabled: !card,
      "data-slot": slot,
      "aria-keyshortcuts": slot,
      "aria-pressed": selected,
    };
    const face = card && smallCard(card, match().glossary, { key: card.id, oncreate: slideIn });
    return view("button", attributes, view("span", { class: "visually-hidden" }, label), face);
  });
  draw("hand", buttons);
}
