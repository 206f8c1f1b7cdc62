// A game as it is played, for its player or a spectator.

import { currentMatch, replayPage } from "../addresses.js";
import { request, startMatch } from "../api.js";
import { byId } from "../dom.js";
import { loadPreference } from "../preferences.js";
import { offerSeats } from "../seat-offer.js";
import { setUpSharing } from "../share.js";
import { MatchSocket } from "../socket.js";
import { listenToKeys, listenToSwipes } from "./controls.js";
import { newBotNotes } from "./notes.js";
import { setUpOptions } from "./options.js";
import { setBest, showLost, showNotice } from "./readouts.js";
import { Screen } from "./screen.js";

/** @import { Frame, Message, Status } from "./types.js" */

const TOUCH = matchMedia("(pointer: coarse)").matches;

/** @type {Record<number, string>} each speed of practice, by how many times slower it is */
const SPEED_NAMES = { 1: "1", 2: "½", 4: "¼" };

/**
 * @param {string} config
 * @param {boolean} counts whether this game can beat it
 */
async function showBest(config, counts) {
  const found = await request(`api/scores?${new URLSearchParams({ config })}`).catch(() => undefined);
  if (found) setBest(found.scores[0]?.score ?? 0, counts);
}

export function showLiveGame() {
  const pauseButton = byId("pause");
  const notes = newBotNotes();
  const screen = new Screen((frame) => {
    notes.show(frame.frame);
    showEnding(frame);
  });
  let seated = false;
  let over = false;
  let botSteers = false;
  let practising = false;
  /** @type {Status} */
  let status = { paused: false, countdown: 0 };
  /** Whether the game was running when the tab was hidden, in which case coming back resumes it. */
  let pausedByHiding = false;
  /** Whether the connection has failed since the player last asked to play. */
  let interrupted = false;

  const socket = new MatchSocket("pacman", { message: receive, lost, back: showStatus, refused: showNotice });
  const restoreOptions = setUpOptions(screen, socket);

  /** @param {string} reason */
  function lost(reason) {
    if (over) return;
    showLost(reason);
    interrupted = true;
    pausedByHiding = false;
    send("pause"); // the server may still hear this page, and then would not know that it is blind
  }

  /** @param {Message} message */
  function receive(message) {
    screen.receive(message);
    status = message.status ?? status;
    if (message.messagetype === "view") begin(message);
    if (message.status) showStatus();
  }

  /** @param {Message} view the first message of a connection */
  function begin({ seat, bot, name, config, practice }) {
    seated = seat !== 0;
    botSteers = Boolean(bot);
    practising = Boolean(practice);
    screen.steers = seated && !botSteers;
    restoreOptions();
    showBest(config ?? "", !botSteers && !practising);
    byId("slow-motion").hidden = !seated || !practising;
    if (seated && practising) byId("hint").textContent = "Practice sets no high score.";
    pauseButton.hidden = !seated || over;
    byId("again").hidden = !seated;
    if (!seated) byId("hint").textContent = name ? `You are watching ${name}.` : "You are watching.";
    if (botSteers) byId("hint").textContent = "The computer is steering.";
    if (bot === "program") byId("hint").textContent = `You are watching the bot ${name}.`;
    if (botSteers) byId("again").textContent = "Play it yourself";
    if (!over) offerSeats("pacman", []);
    // The server starts a game that has not begun. Any other waits for its player to say so.
    if (interrupted) send("pause");
    else if (document.hidden) pauseForHiding();
  }

  /** @param {Frame} frame */
  function showEnding(frame) {
    if (!frame.over || over) return;
    over = true;
    pauseButton.hidden = true;
    byId("ending").hidden = false;
    byId("to-lobby").focus();
  }

  function showStatus() {
    const { paused, countdown, trouble, slowdown = 1 } = status;
    if (screen.frames) screen.frames.rate = 1 / slowdown;
    byId("slow-motion").textContent = `Speed ${SPEED_NAMES[slowdown]}×`;
    pauseButton.textContent = paused ? "Resume" : "Pause";
    const howToResume = TOUCH ? "Tap to go on" : "Press a key to go on";
    if (trouble) showNotice(trouble);
    else if (paused) showNotice("PAUSED", seated ? howToResume : "");
    else showNotice(countdown > 0 ? String(countdown) : "");
  }

  /** @param {"pause" | "resume"} messagetype */
  function send(messagetype) {
    if (seated && !over) socket.send({ messagetype });
  }

  function pause() {
    pausedByHiding = false;
    send("pause");
  }

  function resume() {
    if (!socket.connected) return; // it might arrive long after, with nobody watching
    interrupted = false;
    pausedByHiding = false;
    send("resume");
  }

  function resumeIfPaused() {
    if (status.paused && !status.trouble) resume();
  }

  function pauseForHiding() {
    pausedByHiding ||= !status.paused;
    send("pause");
  }

  /** @param {string} key */
  function steer(key) {
    if (screen.steers && socket.connected && !over) socket.send({ messagetype: "key", key, frame: screen.press(key) });
    resumeIfPaused();
  }

  const togglePause = () => (status.paused ? resume() : pause());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) pauseForHiding();
    else if (pausedByHiding) resume();
  });
  pauseButton.addEventListener("click", togglePause);
  byId("curtain").addEventListener("click", resumeIfPaused);
  byId("slow-motion").addEventListener("click", () => {
    const slower = 2 * (status.slowdown ?? 1);
    socket.send({ messagetype: "slowdown", times: SPEED_NAMES[slower] ? slower : 1 });
  });
  setUpSharing("pacman");
  byId("share").addEventListener("click", pause);
  // Space is about to be pressed to resume, and must not open the dialog again.
  byId("share-dialog").addEventListener("close", () => pauseButton.focus());
  byId("watch-replay", HTMLAnchorElement).href = replayPage("pacman", currentMatch());
  byId("again").addEventListener("click", () => {
    const options = { like: currentMatch(), name: loadPreference("name"), practice: practising };
    startMatch({ game: "pacman", ...options }).catch((error) => showNotice(error.message));
  });
  listenToKeys({ steer, togglePause, other: resumeIfPaused });
  listenToSwipes(byId("play-area"), steer);
  if (TOUCH) byId("hint").textContent = "Swipe to steer.";
}
