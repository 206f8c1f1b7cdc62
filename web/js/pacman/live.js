// A game as it is played, for its player or a spectator.

import { currentMatch, replayPage } from "../addresses.js";
import { startMatch } from "../api.js";
import { byId } from "../dom.js";
import { loadPreference } from "../preferences.js";
import { setUpSharing } from "../share.js";
import { MatchSocket } from "../socket.js";
import { listenToKeys, listenToSwipes } from "./controls.js";
import { Screen, showNotice } from "./screen.js";

/** @import { Frame, Message, Status } from "./types.js" */

export function showLiveGame() {
  const pauseButton = byId("pause");
  const screen = new Screen(showEnding);
  let seated = false;
  let over = false;
  let botSteers = false;
  /** Whether the player asked for the pause, in which case coming back to the tab does not end it. */
  let pausedByPlayer = false;

  const socket = new MatchSocket("pacman", {
    message: receive,
    lost: () => showNotice(over ? "" : "RECONNECTING"),
    refused: showNotice,
  });

  /** @param {Message} message */
  function receive(message) {
    if (message.messagetype === "view") {
      seated = message.seat !== 0;
      pauseButton.hidden = !seated || over;
      botSteers = Boolean(message.bot);
      if (!seated) byId("hint").textContent = "You are watching.";
      if (botSteers) byId("hint").textContent = "The computer is steering.";
      if (botSteers) byId("again").textContent = "Play it yourself";
    }
    screen.receive(message);
    if (message.messagetype === "view") sendPauseOrResume();
    if (message.status) showStatus(message.status);
  }

  /** @param {Frame} frame */
  function showEnding(frame) {
    if (!frame.over || over) return;
    over = true;
    pauseButton.hidden = true;
    byId("again").hidden = !seated;
    byId("ending").hidden = false;
    byId("to-lobby").focus();
  }

  /** @param {Status} status */
  function showStatus({ paused, countdown, trouble }) {
    pauseButton.textContent = paused ? "Resume" : "Pause";
    if (trouble) showNotice(trouble);
    else if (paused) showNotice("PAUSED");
    else showNotice(countdown > 0 ? String(countdown) : "");
  }

  function sendPauseOrResume() {
    if (seated && !over) socket.send({ messagetype: pausedByPlayer || document.hidden ? "pause" : "resume" });
  }

  /** @param {boolean} paused */
  function setPaused(paused) {
    pausedByPlayer = paused;
    sendPauseOrResume();
  }

  /** @param {string} key */
  function steer(key) {
    if (seated && !botSteers && screen.frames && !over)
      socket.send({ messagetype: "key", key, frame: screen.frames.nextFrame });
  }

  const togglePause = () => setPaused(pauseButton.textContent === "Pause");
  document.addEventListener("visibilitychange", sendPauseOrResume);
  pauseButton.addEventListener("click", togglePause);
  setUpSharing("pacman");
  byId("share").addEventListener("click", () => setPaused(true));
  // Space is about to be pressed to resume, and must not open the dialog again.
  byId("share-dialog").addEventListener("close", () => pauseButton.focus());
  byId("watch-replay", HTMLAnchorElement).href = replayPage("pacman", currentMatch());
  byId("again").addEventListener("click", () => {
    const options = { like: currentMatch(), name: loadPreference("name") };
    startMatch({ game: "pacman", ...options }).catch((error) => showNotice(error.message));
  });
  listenToKeys(steer, togglePause);
  listenToSwipes(byId("play-area"), steer);
  if (matchMedia("(pointer: coarse)").matches) byId("hint").textContent = "Swipe to steer.";
}
