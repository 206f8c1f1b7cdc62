// The card game's page. The server owns the rules and the selection; the page draws commands and reports clicks.

import { byId } from "../dom.js";
import { setUpSharing } from "../share.js";
import { MatchSocket } from "../socket.js";
import { buildBoard, refreshBoard } from "./board.js";
import { Clicks } from "./clicks.js";
import { runCommand } from "./commands.js";
import { setUpDialogs, showGone } from "./dialogs.js";
import { setMatch } from "./friend.js";
import { buildHand, refreshHand } from "./hand.js";
import { pointed, refreshInspector } from "./inspector.js";
import { listenToKeyboard } from "./keyboard.js";
import { match } from "./match.js";
import { cycleSpeed, speed } from "./motion.js";
import { hideRefusal, showConnection, showRefusal, toggleLog } from "./notices.js";
import { Playback } from "./playback.js";
import { refreshPlayers } from "./players.js";
import { listenToPointer } from "./pointer.js";
import { Replay } from "./replay.js";

/** @import { Batch } from "./types.js" */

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
    if (!view) return;
    match.view = view;
    match.legal = match.replay ? [] : (view.legal ?? []);
  },
  refresh() {
    refresh();
    replay?.proceed();
  },
});

const clicks = new Clicks(playback, {
  send(click) {
    hideRefusal();
    socket.send(click);
  },
  changed: showBusy,
});

/** @param {Batch} batch */
function receive(batch) {
  const matchChange = batch.commands?.find((command) => command.messagetype === "setMatch");
  if (matchChange) setMatch(matchChange);
  replay?.onBatch(batch.seq);
  playback.add(batch);
  // A batch that only says that the guest has come answers no click.
  if (batch.view || !matchChange) clicks.onBatch();
}

const socket = new MatchSocket("tactics", {
  message(message) {
    if (message.messagetype === "actorReady") {
      match.seat = message.seat;
      match.names = message.names;
      match.opponent = message.opponent;
      playback.clear();
      clicks.clear();
      replay?.begin(message.length ?? 0);
      showConnection(true);
      socket.send({ messagetype: "initalize", queued: true, lean: true });
      for (const src of message.preloadImages ?? []) new Image().src = src;
    } else if (message.messagetype === "batch") {
      receive(message);
    } else if (message.messagetype === "ERR") {
      showRefusal(message.error);
      replay?.onRefusal();
    }
  },
  lost: () => showConnection(false),
  refused(reason) {
    showConnection(true);
    showGone(reason);
  },
});

/** @type {Replay | undefined} */
const replay = match.replay ? new Replay(playback, socket) : undefined;
document.body.classList.toggle("replaying", match.replay);

buildBoard();
buildHand();
listenToPointer(clicks, refresh);
listenToKeyboard(clicks, refresh);
setUpDialogs(() => {
  playback.fastForward();
  socket.send({ messagetype: "action", action: "concede" });
});
setUpSharing("tactics");
byId("toggle-log").addEventListener("click", toggleLog);
byId("speed").addEventListener("click", () => {
  cycleSpeed();
  refresh();
});
refresh();
