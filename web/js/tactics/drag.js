// Dragging a card or a unit. To the server it is the same two clicks as ever.

/** @import { Clicks } from "./clicks.js" */
import { build } from "../dom.js";
import { picture } from "../parts.js";
import { TILES } from "./board.js";
import { cardIn, match } from "./match.js";
import { pieceAt } from "./units.js";

/** A press that moves less than this is a click. */
const SLACK_PX = 12;

/**
 * @typedef {object} Press
 * @property {number} x
 * @property {number} y
 * @property {string} tile
 * @property {number} slot
 * @property {HTMLElement} [image] what follows the pointer, once the press has become a drag
 */

/**
 * @param {Clicks} clicks
 * @param {string} tile
 */
const clickTile = (clicks, tile) => clicks.add({ messagetype: "tileClicked", ...TILES.get(tile) });

/**
 * Selects what was pressed, and returns its picture.
 * @param {Clicks} clicks
 * @param {Press} press
 */
function pickUp(clicks, { tile, slot }) {
  // With something else selected, the click would use that on this.
  clicks.add({ messagetype: "otherClicked" });
  if (tile) clickTile(clicks, tile);
  else clicks.add({ messagetype: "cardClicked", position: slot });
  const image = build(picture(pieceAt(tile)?.unit.animations.allFrames[0] ?? cardIn(slot)?.image ?? "", "dragged"));
  document.body.append(image);
  return image;
}

/** @param {Clicks} clicks */
export function listenToDrags(clicks) {
  /** @type {Press | undefined} */
  let press;
  let dragged = false;

  document.addEventListener("pointerdown", ({ target, button, isPrimary, x, y }) => {
    if (!isPrimary) return;
    dragged = false;
    const source = target instanceof Element ? target.closest(".tile.ready, .slot.playable") : null;
    if (!(source instanceof HTMLElement) || button !== 0 || match().view?.placing) return;
    press = { x, y, tile: source.dataset.tile ?? "", slot: Number(source.dataset.slot ?? 0) };
  });
  document.addEventListener("pointermove", ({ isPrimary, x, y }) => {
    if (!press || !isPrimary || (!press.image && Math.hypot(x - press.x, y - press.y) < SLACK_PX)) return;
    press.image ??= pickUp(clicks, press);
    press.image.style.setProperty("translate", `${x}px ${y}px`);
  });

  /** @param {PointerEvent} event */
  function letGo({ type, isPrimary, x, y }) {
    if (!isPrimary) return;
    const ended = press;
    press = undefined;
    if (!ended?.image) return;
    ended.image.remove();
    dragged = true;
    const under = type === "pointerup" ? document.elementFromPoint(x, y) : null;
    const tile = under?.getAttribute("data-tile");
    const isBack = tile ? tile === ended.tile : under?.closest(`#card-${ended.slot}`);
    if (isBack) return; // it stays selected, as after a click
    if (tile) clickTile(clicks, tile);
    else clicks.add({ messagetype: "otherClicked" });
  }
  document.addEventListener("pointerup", letGo);
  document.addEventListener("pointercancel", letGo);

  // The browser may follow a drag with a click, which means nothing.
  return { hasJustEnded: () => dragged };
}
