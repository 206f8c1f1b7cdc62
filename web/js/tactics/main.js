// The card game's page. The server owns the rules and the selection; the page draws commands and reports clicks.

import { byId } from "../dom.js";
import { wireShare } from "../share.js";
import { MatchSocket } from "../socket.js";
import { buildBoard, refreshBoard } from "./board.js";
import { Clicks } from "./clicks.js";
import { runCommand } from "./commands.js";
import { showGone, wireDialogs } from "./dialogs.js";
import { setMatch } from "./friend.js";
import { buildHand, refreshHand } from "./hand.js";
import { pointed, refreshInspector } from "./inspector.js";
import { wireKeyboard } from "./keyboard.js";
import { match } from "./match.js";
import { cycleSpeed, speed } from "./motion.js";
import { hideRefusal, showConnection, showRefusal, toggleLog } from "./notices.js";
import { Playback } from "./playback.js";
import { refreshPlayers } from "./players.js";
import { wirePointer } from "./pointer.js";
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
    if (view) Object.assign(match, { view, legal: match.replay ? [] : (view.legal ?? []) });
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
  const news = batch.commands?.find((command) => command.messagetype === "setMatch");
  if (news) setMatch(news);
  replay?.hear(batch.seq);
  playback.add(batch);
  // The news that the guest has come answers no click.
  if (batch.view || !news) clicks.hearBatch();
}

const socket = new MatchSocket("tactics", {
  message(message) {
    if (message.messagetype === "actorReady") {
      Object.assign(match, { seat: message.seat, names: message.names, opponent: message.opponent });
      playback.clear();
      clicks.clear();
      replay?.begin(message.length ?? 0);
      showConnection(true);
      socket.send({ messagetype: "initalize", queued: true });
      for (const src of message.preloadImages ?? []) new Image().src = src;
    } else if (message.messagetype === "batch") {
      receive(message);
    } else if (message.messagetype === "ERR") {
      showRefusal(message.error);
      replay?.hearRefusal();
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
wirePointer(clicks, refresh);
wireKeyboard(clicks, refresh);
wireDialogs(() => {
  playback.fastForward();
  socket.send({ messagetype: "action", action: "concede" });
});
wireShare("tactics");
byId("toggle-log").addEventListener("click", toggleLog);
byId("speed").addEventListener("click", () => {
  cycleSpeed();
  refresh();
});
refresh();
