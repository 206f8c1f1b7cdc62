/** @import { Clicks } from "./clicks.js" */
import { byId } from "../dom.js";
import { TILES } from "./board.js";
import { listenToDrags } from "./drag.js";
import { match, page } from "./match.js";
import { pieceAt } from "./units.js";

/** A touch held this long on a unit only reads about it. */
const HOLD_MS = 450;

/** @param {Event} event */
const controlOf = ({ target }) =>
  target instanceof Element ? target.closest("button, a, dialog, aside, #inspector, #side") : null;

/** @param {Event} event */
function subjectOf(event) {
  const control = controlOf(event);
  return { tile: control?.getAttribute("data-tile") ?? "", slot: Number(control?.getAttribute("data-slot") ?? 0) };
}

/**
 * Listens to the mouse and to touch, and to the buttons that the keyboard presses.
 * @param {Clicks} clicks
 */
export function listenToPointer(clicks) {
  let touching = false;
  let pressedAt = 0;
  const drags = listenToDrags(clicks);

  /** @param {Event} event */
  function point(event) {
    // A touch on the preview is there to scroll it.
    if (controlOf(event)?.id === "inspector") return;
    const subject = subjectOf(event);
    const { pointed } = match();
    if (subject.tile !== pointed.tile || subject.slot !== pointed.slot) page.change({ pointed: subject });
  }
  document.addEventListener("pointerover", point);
  document.addEventListener("focusin", point);

  document.addEventListener("pointerdown", (event) => {
    touching = event.pointerType === "touch";
    pressedAt = event.timeStamp;
  });
  document.addEventListener("click", (event) => {
    const { tile, slot } = subjectOf(event);
    const byKeyboard = event.detail === 0;
    if (touching && pieceAt(tile) && !byKeyboard && event.timeStamp - pressedAt > HOLD_MS) return;
    if (!byKeyboard && drags.hasJustEnded()) return;
    const byTouch = touching && !byKeyboard;
    if (tile) clicks.add({ messagetype: "tileClicked", ...TILES.get(tile), byTouch });
    else if (slot) clicks.add({ messagetype: "cardClicked", position: slot, byTouch });
    else if (!controlOf(event)) clicks.add({ messagetype: "otherClicked" });
  });
  byId("table").addEventListener("contextmenu", (event) => {
    if (!subjectOf(event).tile && !subjectOf(event).slot) return;
    event.preventDefault();
    if (!touching) clicks.add({ messagetype: "otherClicked" });
  });
  byId("end-turn").addEventListener("click", (event) => {
    if (event.detail <= 1) clicks.add({ messagetype: "endTurnClicked" });
  });
}
