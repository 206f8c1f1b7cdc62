/** @import { Clicks } from "./clicks.js" */
import { moveCursor } from "./board.js";
import { askForHint } from "./coach.js";
import { openDialog } from "./dialogs.js";
import { match, page } from "./match.js";
import { onBoard } from "./orientation.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Listens for the shortcuts. Enter and Space need none, as tiles and cards are buttons.
 * @param {Clicks} clicks
 */
export function listenToKeyboard(clicks) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || match().dialog || match().handout) return;
    if (event.target instanceof HTMLInputElement && event.target.readOnly) return;
    const { key } = event;
    if (key in ARROWS) {
      if (document.activeElement?.matches("#log, #inspector")) return;
      // Off the board, the arrows step through a replay.
      if (match().replay && !document.activeElement?.closest("#tiles")) return;
      event.preventDefault();
      moveCursor(...onBoard(...ARROWS[key]));
    } else if (event.repeat) {
      // A held key must not end one turn after another.
      if (key === "Enter") event.preventDefault();
    } else if (/^[1-6]$/.test(key)) {
      // The focus goes to the board, where the card is to be played, while the preview shows the card.
      moveCursor();
      page.change({ pointed: { tile: "", slot: Number(key) } });
      clicks.add({ messagetype: "cardClicked", position: Number(key) });
    } else if (key.toLowerCase() === "e") {
      clicks.add({ messagetype: "endTurnClicked" });
    } else if (key.toLowerCase() === "h") {
      askForHint();
    } else if (key === "Escape") {
      clicks.add({ messagetype: "otherClicked" });
    } else if (key === "?") {
      openDialog("help");
    }
  });
}
