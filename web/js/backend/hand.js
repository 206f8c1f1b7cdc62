/** @import { Send } from "./messages.js" */
import { byId, element, picture } from "../dom.js";
import { describeCard, largeCard, smallCard } from "../tactics/card-face.js";

const HAND_SIZE = 6;

/**
 * Returns a card in the form that the card game's pages draw.
 * @param {Record<string, any>} sent
 */
function faceOf({ id, cardname, manacost, cardTextures, miniCard, bigCard }) {
  const isUnit = bigCard?.attack >= 0;
  return {
    id: String(id),
    name: cardname,
    kind: isUnit ? "creature" : "spell",
    cost: manacost,
    text: bigCard?.rulesTextRows?.join(" ") ?? "",
    image: miniCard?.animationFrames?.[0] ?? cardTextures?.[0] ?? "static/art/figures/spell.svg",
    ...(isUnit ? { attack: bigCard.attack, health: bigCard.health } : {}),
  };
}

/** The six positions of the hand. */
export class Hand {
  /** @type {HTMLButtonElement[]} */
  #slots = [];

  /** @param {Send} send */
  constructor(send) {
    for (let position = 1; position <= HAND_SIZE; position++) {
      const slot = element("button", { id: `card-${position}`, class: "slot", type: "button" });
      slot.dataset.slot = String(position);
      slot.addEventListener("click", () => send("cardClicked", { position }));
      this.#slots.push(slot);
      byId("hand").append(slot);
      this.delete(position);
    }
  }

  /** @param {number} position */
  #slot(position) {
    const slot = this.#slots[position - 1];
    if (!slot) throw new Error(`the hand has no position ${position}`);
    return slot;
  }

  /**
   * @param {number} position
   * @param {Record<string, any>} card
   * @param {boolean} selected
   */
  draw(position, card, selected) {
    const slot = this.#slot(position);
    const face = faceOf(card);
    slot.disabled = false;
    slot.ariaPressed = String(selected);
    if (face.name) {
      slot.ariaLabel = describeCard(face);
      slot.replaceChildren(smallCard(face, []));
      slot.onfocus = () => byId("inspector").replaceChildren(largeCard(face));
    } else {
      // A card of the brief has no name, only a picture for each mode.
      const image = picture(card.cardTextures?.[Number(selected)] ?? face.image, "art");
      slot.ariaLabel = `Card ${position}`;
      slot.replaceChildren(element("span", { class: "small-card" }, image));
      slot.onfocus = null;
    }
    slot.onpointerenter = slot.onfocus;
  }

  /** @param {number} position */
  delete(position) {
    const slot = this.#slot(position);
    slot.disabled = true;
    slot.ariaPressed = "false";
    slot.ariaLabel = `Card ${position}: empty`;
    slot.onpointerenter = null;
    slot.replaceChildren();
  }
}
