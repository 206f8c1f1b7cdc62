// The card game's page. The server owns the rules and the selection; the page draws commands and reports clicks.

import { byId } from "../dom.js";
import { MatchSocket } from "../socket.js";
import { buildBoard, refreshBoard } from "./board.js";
import { Clicks } from "./clicks.js";
import { runCommand } from "./commands.js";
import { showGone, wireDialogs } from "./dialogs.js";
import { buildHand, refreshHand } from "./hand.js";
import { pointed, refreshInspector } from "./inspector.js";
import { wireKeyboard } from "./keyboard.js";
import { match } from "./match.js";
import { cycleSpeed, speed } from "./motion.js";
import { hideRefusal, showConnection, showRefusal, toggleLog } from "./notices.js";
import { Playback } from "./playback.js";
import { refreshPlayers } from "./players.js";
import { wirePointer } from "./pointer.js";

function refresh() {
  refreshBoard(pointed.tile);
  refreshHand();
  refreshPlayers();
  refreshInspector();
  byId("speed-value").textContent = `${speed()}×`;
  showBusy();
}

function showBusy() {
  byId("tiles").ariaBusy = String(playback.busy || clicks.busy);
}

const playback = new Playback({
  run: runCommand,
  finish({ view }) {
    if (view) Object.assign(match, { view, legal: view.legal ?? [] });
  },
  refresh,
});

const clicks = new Clicks(playback, {
  send(click) {
    hideRefusal();
    socket.send(click);
  },
  changed: showBusy,
});

const socket = new MatchSocket("/gamews", {
  message(message) {
    if (message.messagetype === "actorReady") {
      Object.assign(match, { seat: message.seat, names: message.names, opponent: message.opponent });
      playback.clear();
      clicks.clear();
      showConnection(true);
      socket.send({ messagetype: "initalize", queued: true });
      for (const src of message.preloadImages ?? []) new Image().src = src;
    } else if (message.messagetype === "batch") {
      playback.add(message);
      clicks.hearBatch();
    } else if (message.messagetype === "ERR") {
      showRefusal(message.error);
    }
  },
  lost: () => showConnection(false),
  refused(reason) {
    showConnection(true);
    showGone(reason);
  },
});

buildBoard();
buildHand();
wirePointer(clicks, refresh);
wireKeyboard(clicks, refresh);
wireDialogs(() => {
  playback.fastForward();
  socket.send({ messagetype: "action", action: "concede" });
});
byId("toggle-log").addEventListener("click", toggleLog);
byId("speed").addEventListener("click", () => {
  cycleSpeed();
  refresh();
});
refresh();
