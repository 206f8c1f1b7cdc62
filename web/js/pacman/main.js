import { startMatch } from "../api.js";
import { byId } from "../dom.js";
import { currentMatch } from "../seats.js";
import { MatchSocket } from "../socket.js";
import { listenToKeys, listenToSwipes } from "./controls.js";
import { loadSheet, Painter } from "./painter.js";
import { Reel } from "./reel.js";

/** @import { Frame, Scenery, Status } from "./types.js" */

const cabinet = byId("cabinet");
const pauseButton = byId("pause");
const painter = new Painter(byId("screen", HTMLCanvasElement), await loadSheet());

/** @type {Reel | undefined} */
let reel;
let seated = false;
let over = false;
/** Whether the player asked for the pause, in which case coming back to the tab does not end it. */
let held = false;

// The socket opens only now, so that READY! does not run out while the art loads.
const socket = new MatchSocket("/pacmanws", {
  message: receive,
  lost: () => showCurtain(over ? "" : "RECONNECTING"),
  refused: showCurtain,
});

/** @param {Frame & {messagetype: string, scenery: Scenery, seat: number}} message */
function receive(message) {
  if (message.messagetype === "view") {
    seated = message.seat !== 0;
    pauseButton.hidden = !seated;
    if (!seated) byId("hint").textContent = "You are watching.";
    painter.setScenery(message.scenery);
    reel = new Reel(message, reach);
    askForPace();
  } else if (message.messagetype === "frame") {
    reel?.add(message, performance.now());
  }
  if (message.status) showStatus(message.status);
}

/** @param {Frame} frame */
function reach(frame) {
  painter.changePellets(frame.laid ?? [], frame.eaten ?? []);
  if (frame.overlay) {
    painter.overlay = frame.overlay;
    byId("standing").textContent = frame.overlay.spoken;
    if (byId("banner").textContent !== frame.overlay.banner) byId("banner").textContent = frame.overlay.banner;
  }
  if (frame.over && !over) {
    over = true;
    pauseButton.hidden = true;
    byId("again").hidden = !seated;
    byId("ending").hidden = false;
    byId("to-lobby").focus();
  }
}

/** @param {Status} status */
function showStatus({ paused, countdown, trouble }) {
  held ||= Boolean(trouble);
  pauseButton.textContent = paused ? "Resume" : "Pause";
  showCurtain(trouble ?? (paused ? "PAUSED" : countdown > 0 ? String(countdown) : ""));
}

/** @param {string} text none lifts the curtain */
function showCurtain(text) {
  byId("curtain").textContent = text;
  byId("curtain").hidden = text === "";
}

function askForPace() {
  if (seated && !over) socket.send({ messagetype: held || document.hidden ? "pause" : "resume" });
}

function togglePause() {
  held = pauseButton.textContent === "Pause";
  askForPace();
}

/** @param {string} key */
function steer(key) {
  if (seated && reel && !over) socket.send({ messagetype: "key", key, frame: reel.nextFrame });
}

/** @param {number} now */
function draw(now) {
  if (reel) painter.paint(reel.actorsAt(now));
  requestAnimationFrame(draw);
}

const fit = () => painter.fit(cabinet.clientWidth, cabinet.clientHeight);
new ResizeObserver(fit).observe(cabinet);
document.addEventListener("visibilitychange", askForPace);
pauseButton.addEventListener("click", togglePause);
byId("again").addEventListener("click", () => {
  startMatch({ game: "pacman", like: currentMatch() }).catch((error) => showCurtain(error.message));
});
listenToKeys(steer, togglePause);
listenToSwipes(cabinet, steer);
if (matchMedia("(pointer: coarse)").matches) byId("hint").textContent = "Swipe to steer.";
requestAnimationFrame(draw);
