/** @import { Card } from "./types.js" */
import { byId, element, setText } from "../dom.js";
import { describeCard, smallCard } from "./card-face.js";
import { match, may } from "./match.js";
import { animate } from "./motion.js";

const HAND_SIZE = 6;

/** @type {{button: HTMLButtonElement, label: HTMLElement, card?: Card, selected?: boolean}[]} */
const slots = [];

export function buildHand() {
  for (let slot = 1; slot <= HAND_SIZE; slot++) {
    const button = element("button", { id: `card-${slot}`, class: "slot", type: "button" });
    button.dataset.slot = String(slot);
    button.ariaKeyShortcuts = String(slot);
    const label = element("span", { class: "visually-hidden" });
    button.append(label);
    slots.push({ button, label });
    byId("hand").append(button);
  }
  refreshHand();
}

/** @param {number} slot from 1 */
export const cardIn = (slot) => slots[slot - 1]?.card;

export const selectedCard = () => slots.find((slot) => slot.selected)?.card;

/**
 * @param {number} position
 * @param {Card} card
 * @param {boolean} selected
 */
export function drawCard(position, card, selected) {
  const slot = slots[position - 1];
  if (slot.card?.id !== card.id) {
    const face = smallCard(card, match.glossary);
    slot.button.replaceChildren(slot.label, face);
    animate(face, [{ opacity: 0.2, translate: "2rem 0" }, {}], 220, { easing: "ease-out" });
  }
  slot.card = card;
  slot.selected = selected;
}

/** @param {number} position */
export function deleteCard(position) {
  const { button, label } = slots[position - 1];
  button.replaceChildren(label);
  slots[position - 1] = { button, label };
}

export function clearHand() {
  for (let slot = 1; slot <= HAND_SIZE; slot++) deleteCard(slot);
}

export function refreshHand() {
  for (const [index, { button, label, card, selected }] of slots.entries()) {
    const playable = card !== undefined && may("play", index + 1);
    button.disabled = !card;
    button.classList.toggle("playable", playable);
    button.ariaPressed = String(selected === true);
    const state = playable ? "playable" : "not playable now";
    setText(label, card ? `Card ${index + 1}, ${state}: ${describeCard(card)}` : `Card ${index + 1}: empty`);
  }
}
