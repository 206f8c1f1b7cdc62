// A game as it is played, for its player or a spectator.

import { currentMatch, replayPage } from "../addresses.js";
import { startMatch } from "../api.js";
import { byId } from "../dom.js";
import { recall } from "../preferences.js";
import { wireShare } from "../share.js";
import { MatchSocket } from "../socket.js";
import { listenToKeys, listenToSwipes } from "./controls.js";
import { Screen, showCurtain } from "./screen.js";

/** @import { Frame, Message, Status } from "./types.js" */

export function showLiveGame() {
  const pauseButton = byId("pause");
  const screen = new Screen(reach);
  let seated = false;
  let over = false;
  let piloted = false;
  /** Whether the player asked for the pause, in which case coming back to the tab does not end it. */
  let held = false;

  const socket = new MatchSocket("pacman", {
    message: receive,
    lost: () => showCurtain(over ? "" : "RECONNECTING"),
    refused: showCurtain,
  });

  /** @param {Message} message */
  function receive(message) {
    if (message.messagetype === "view") {
      seated = message.seat !== 0;
      pauseButton.hidden = !seated || over;
      piloted = Boolean(message.bot);
      if (!seated) byId("hint").textContent = "You are watching.";
      if (piloted) byId("hint").textContent = "The computer is steering.";
      if (piloted) byId("again").textContent = "Play it yourself";
    }
    screen.receive(message);
    if (message.messagetype === "view") askForPace();
    if (message.status) showStatus(message.status);
  }

  /** @param {Frame} frame */
  function reach(frame) {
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
    showCurtain(trouble ?? (paused ? "PAUSED" : countdown > 0 ? String(countdown) : ""));
  }

  function askForPace() {
    if (seated && !over) socket.send({ messagetype: held || document.hidden ? "pause" : "resume" });
  }

  /** @param {boolean} paused */
  function hold(paused) {
    held = paused;
    askForPace();
  }

  /** @param {string} key */
  function steer(key) {
    if (seated && !piloted && screen.reel && !over)
      socket.send({ messagetype: "key", key, frame: screen.reel.nextFrame });
  }

  const togglePause = () => hold(pauseButton.textContent === "Pause");
  document.addEventListener("visibilitychange", askForPace);
  pauseButton.addEventListener("click", togglePause);
  wireShare("pacman");
  byId("share").addEventListener("click", () => hold(true));
  // Space is about to be pressed to resume, and must not open the dialog again.
  byId("share-dialog").addEventListener("close", () => pauseButton.focus());
  byId("watch-replay", HTMLAnchorElement).href = replayPage("pacman", currentMatch());
  byId("again").addEventListener("click", () => {
    const options = { like: currentMatch(), name: recall("name") };
    startMatch({ game: "pacman", ...options }).catch((error) => showCurtain(error.message));
  });
  listenToKeys(steer, togglePause);
  listenToSwipes(byId("cabinet"), steer);
  if (matchMedia("(pointer: coarse)").matches) byId("hint").textContent = "Swipe to steer.";
}
