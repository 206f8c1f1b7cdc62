/** @import { Card, Term } from "./types.js" */
import { byId } from "../dom.js";
import { largeCard, namedCards, termList, termsOf } from "./card-face.js";

const MARGIN = 12;
const preview = byId("card-preview");

function hide() {
  preview.hidden = true;
}

/** @param {HTMLElement} anchor */
function placeBeside(anchor) {
  const box = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = preview;
  const left = box.right + width + 2 * MARGIN < innerWidth ? box.right + MARGIN : box.left - width - MARGIN;
  const top = Math.min(box.top + (box.height - height) / 2, innerHeight - height - MARGIN);
  preview.style.setProperty("left", `${Math.max(left, MARGIN)}px`);
  preview.style.setProperty("top", `${Math.max(top, MARGIN)}px`);
}

/**
 * Shows a card in full while its button is hovered, focused or tapped.
 * @param {HTMLElement} button
 * @param {Card} card
 * @param {{cards: Card[], glossary: Term[]}} catalogue
 */
export function previewOnPoint(button, card, { cards, glossary }) {
  function show() {
    preview.replaceChildren(largeCard(card), namedCards(card, cards), termList(termsOf(card, glossary)));
    preview.hidden = false;
    placeBeside(button);
  }
  for (const type of ["mouseenter", "focus", "click"]) button.addEventListener(type, show);
  for (const type of ["mouseleave", "blur"]) button.addEventListener(type, hide);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") hide();
});
