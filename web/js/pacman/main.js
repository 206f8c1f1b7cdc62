// Pac-Man's page: all that is around the maze.

/** @import { MatchSocket } from "../socket.js" */
import { currentReplay } from "../addresses.js";
import { drawNotes, followNotes } from "../bot-notes.js";
import { drawHandout } from "../dialogs.js";
import { byId, draw, dress, view } from "../dom.js";
import { loadPreference, savePreference } from "../preferences.js";
import { seatsToOffer } from "../seat-offer.js";
import { handoutFor } from "../share.js";
import { isMuted, toggleMute, wakeSoundOnPress } from "../sound.js";
import { loadThings } from "../things/syncing.js";
import { playLive } from "./live.js";
import { playReplay } from "./replay.js";
import { loadPainter, Screen } from "./screen.js";
import { page } from "./state.js";
import { FRAME_MS } from "./types.js";

/**
 * What a live game and a replay each do in their own way.
 * @typedef {object} Playing
 * @property {MatchSocket} socket
 * @property {() => {text: string, detail?: string} | undefined} curtain what is shown over the maze, if all is well
 * @property {() => void} drawControls
 * @property {() => void} [pause]
 */

const screen = new Screen(await loadPainter());
/** @type {Playing} */
const playing = currentReplay() ? playReplay(screen) : playLive(screen);

function toggleThoughts() {
  const on = !page.state.showsThoughts;
  page.change({ showsThoughts: on });
  savePreference("thoughts", on ? "yes" : "");
  playing.socket.send({ messagetype: "thoughts", on });
}

function toggleZoom() {
  page.change({ wantsToFollow: !page.state.shot?.follows });
  screen.fit();
}

function toggleSound() {
  toggleMute();
  page.change({});
}

async function share() {
  playing.pause?.();
  await page.change({ handout: await handoutFor("pacman") });
  byId("copy-watch-link").focus();
}

function drawReadouts() {
  const { overlay, thoughts, best, opening } = page.state;
  const counts = !opening?.bot && !opening?.practice;
  // A mode lasts whole frames, so 7 seconds is a part of one frame more.
  const seconds = Math.ceil((Math.max((thoughts?.framesLeft ?? 0) - 1, 0) * FRAME_MS) / 1000);
  draw("standing", overlay?.spoken);
  draw("banner", overlay?.banner);
  draw("level", overlay && `Level ${overlay.level}/${overlay.levels}`);
  draw("best", best !== undefined && `Best ${Math.max(best, counts ? (overlay?.score ?? 0) : 0)}`);
  draw("mode", thoughts && `${thoughts.mode.toUpperCase()} ${seconds}s`);
}

function drawArcade() {
  const { trouble, showsThoughts, notes, frame, opening, shot } = page.state;
  const curtain = trouble ?? playing.curtain();
  drawReadouts();
  dress("curtain", { hidden: !curtain });
  draw("curtain", curtain?.text, curtain?.detail && view("small", {}, curtain.detail));
  // While the art was loading these were disabled, as a press would have been lost.
  dress("share", { disabled: false, onclick: share });
  dress("mute", { disabled: false, onclick: toggleSound });
  draw("mute", isMuted() ? "Sound off" : "Sound on");
  const hidden = Boolean(opening?.pacman); // nobody knows what a bot's ghosts think
  dress("thoughts", { hidden, disabled: false, "aria-pressed": showsThoughts, onclick: toggleThoughts });
  dress("zoom", { hidden: !shot?.canFollow, onclick: toggleZoom });
  draw("zoom", shot?.follows ? "Zoom out" : "Zoom in");
  playing.drawControls();
  drawNotes(
    notes,
    (note) => note.seatOrFrame <= frame,
    (note) => (note.answer ? `Frame ${note.seatOrFrame}: ${note.answer}` : "Its last words"),
  );
  drawHandout(page);
}

page.change({ showsThoughts: loadPreference("thoughts") === "yes" });
page.show(drawArcade);
// After a click with the mouse, Space must go back to pausing, and not press that button again.
for (const each of document.querySelectorAll("nav button:not(#share), #zoom")) {
  each.addEventListener("pointerup", () => /** @type {HTMLElement} */ (each).blur());
}
wakeSoundOnPress();
followNotes(page);
loadThings().then(() => page.change({ heldSeats: seatsToOffer("pacman") }));
