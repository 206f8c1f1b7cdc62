// A game as it is played, for its player or a spectator.

/** @import { Playing } from "./main.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Message, Opening } from "./types.js" */
import { currentMatch, replayPage } from "../addresses.js";
import { request } from "../api.js";
import { byId, draw, dress } from "../dom.js";
import { loadPreference } from "../preferences.js";
import { seatOffer } from "../seat-offer.js";
import { MatchSocket } from "../socket.js";
import { startMatch } from "../starting.js";
import { listenToKeys, listenToSwipes } from "./controls.js";
import { isTouchScreen, page, showLost, showTrouble } from "./state.js";

/** @type {Record<number, string>} each speed of practice, by how many times slower it is */
const SPEED_NAMES = { 1: "1", 2: "½", 4: "¼" };

const isSeated = () => Boolean(page.state.opening?.seat);

/** @param {string} config */
async function loadBest(config) {
  const found = await request(`api/scores?${new URLSearchParams({ config })}`).catch(() => undefined);
  if (found) page.change({ best: found.scores[0]?.score ?? 0 });
}

function hint() {
  const { opening } = page.state;
  if (opening?.pacman) return `The bot ${opening.name} steers the ghosts, and ${opening.pacman} Pac-Man.`;
  if (opening?.bot === "program") return `You are watching the bot ${opening.name}.`;
  if (opening?.bot) return "The computer is steering.";
  if (opening && !isSeated()) return opening.name ? `You are watching ${opening.name}.` : "You are watching.";
  if (opening?.practice) return "Practice sets no high score.";
  return isTouchScreen() ? "Swipe to steer." : "Arrow keys steer. Space pauses.";
}

function curtain() {
  const { paused, countdown, trouble } = page.state.status;
  const howToResume = isTouchScreen() ? "Tap to go on" : "Press a key to go on";
  if (trouble) return { text: trouble };
  if (paused) return { text: "PAUSED", detail: isSeated() ? howToResume : "" };
  return countdown > 0 ? { text: String(countdown) } : undefined;
}

function playAgain() {
  const options = { like: currentMatch(), name: loadPreference("name"), practice: page.state.opening?.practice };
  startMatch({ game: "pacman", ...options }).catch((error) => showTrouble(error.message));
}

/**
 * @param {Screen} screen
 * @returns {Playing}
 */
export function playLive(screen) {
  /** Whether the game was running when the tab was hidden, in which case coming back resumes it. */
  let pausedByHiding = false;
  /** Whether the connection has failed since the player last asked to play. */
  let interrupted = false;

  const socket = new MatchSocket("pacman", { message: receive, lost, back: showTrouble, refused: showTrouble });

  /** @param {string} reason */
  function lost(reason) {
    if (page.state.over) return;
    showLost(reason);
    interrupted = true;
    pausedByHiding = false;
    send("pause"); // the server may still hear this page, and then would not know that it is blind
  }

  /** @param {Message} message */
  function receive(message) {
    screen.receive(message);
    if (message.messagetype === "thoughts") return;
    if (message.status) page.change({ status: message.status });
    if (message.messagetype === "view") begin(message);
    if (screen.frames) screen.frames.rate = 1 / (page.state.status.slowdown ?? 1);
  }

  /** @param {Opening} opening */
  function begin(opening) {
    page.change({ opening });
    screen.steers = isSeated() && !opening.bot;
    if (page.state.showsThoughts) socket.send({ messagetype: "thoughts", on: true });
    loadBest(opening.config ?? "");
    // The server starts a game that has not begun. Any other waits for its player to say so.
    if (interrupted) send("pause");
    else if (document.hidden) pauseForHiding();
  }

  /** @param {"pause" | "resume"} messagetype */
  function send(messagetype) {
    if (isSeated() && !page.state.over) socket.send({ messagetype });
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
    const { paused, trouble } = page.state.status;
    if (paused && !trouble) resume();
  }

  function pauseForHiding() {
    pausedByHiding ||= !page.state.status.paused;
    send("pause");
  }

  /** @param {string} key */
  function steer(key) {
    const isHeard = screen.steers && socket.connected && !page.state.over;
    if (isHeard) socket.send({ messagetype: "key", key, frame: screen.press(key) });
    resumeIfPaused();
  }

  const togglePause = () => (page.state.status.paused ? resume() : pause());

  function slowDown() {
    const slower = 2 * (page.state.status.slowdown ?? 1);
    socket.send({ messagetype: "slowdown", times: SPEED_NAMES[slower] ? slower : 1 });
  }

  function drawControls() {
    const { opening, over, status, heldSeats } = page.state;
    const hasJustEnded = over && byId("ending").hidden;
    draw("hint", hint());
    dress("pause", { disabled: false, hidden: over || opening?.seat === 0, onclick: togglePause });
    draw("pause", status.paused ? "Resume" : "Pause");
    dress("slow-motion", { hidden: !isSeated() || !opening?.practice, onclick: slowDown });
    draw("slow-motion", `Speed ${SPEED_NAMES[status.slowdown ?? 1]}×`);
    dress("ending", { hidden: !over });
    dress("again", { hidden: !isSeated(), onclick: playAgain });
    draw("again", opening?.bot ? "Play it yourself" : "Play again");
    dress("watch-replay", { href: replayPage("pacman", currentMatch()) });
    draw("bars", !over && seatOffer(heldSeats, []));
    if (hasJustEnded) byId("to-lobby").focus();
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) pauseForHiding();
    else if (pausedByHiding) resume();
  });
  byId("curtain").addEventListener("click", resumeIfPaused);
  // Space is about to be pressed to resume, and must not open the dialog again.
  byId("share-dialog").addEventListener("close", () => byId("pause").focus());
  listenToKeys({ steer, togglePause, other: resumeIfPaused });
  listenToSwipes(byId("play-area"), steer);
  return { socket, curtain, drawControls, pause };
}
