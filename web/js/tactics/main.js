// The card game's page. The server owns the rules and the selection; the page draws commands and reports clicks.

import { BotNotes } from "../bot-notes.js";
import { byId, setText } from "../dom.js";
import { offerSeats } from "../seat-offer.js";
import { setUpSharing } from "../share.js";
import { MatchSocket } from "../socket.js";
import { setUpMute } from "../sound.js";
import { buildBoard, refreshBoard } from "./board.js";
import { Clicks } from "./clicks.js";
import { loadOptions, offerPuzzle, refreshCoach, setUpHints } from "./coach.js";
import { runCommand } from "./commands.js";
import { confirmEndTurn, setUpDialogs, showGone } from "./dialogs.js";
import { setMatch, setPresence } from "./friend.js";
import { buildHand, refreshHand } from "./hand.js";
import { pointed, refreshInspector } from "./inspector.js";
import { listenToKeyboard } from "./keyboard.js";
import { match } from "./match.js";
import { setUpMenu } from "./menu.js";
import { cycleSpeed, speed } from "./motion.js";
import { hideConnectionLost, hideRefusal, showConnectionLost, showRefusal } from "./notices.js";
import { upright } from "./orientation.js";
import { Playback } from "./playback.js";
import { refreshPlayers } from "./players.js";
import { listenToPointer } from "./pointer.js";
import { Replay } from "./replay.js";
import { Review } from "./review.js";

/** @import { Batch } from "./types.js" */

function refresh() {
  refreshBoard(pointed.tile);
  refreshHand();
  refreshPlayers();
  refreshInspector();
  refreshCoach(playback.seq, playback.busy);
  review?.refresh();
  notes.show(playback.seq + (playback.busy ? 1 : 0));
  setText(byId("speed-value"), `${speed()}×`);
  showBusy();
}

function showBusy() {
  byId("tiles").ariaBusy = String(playback.busy || clicks.busy);
}

const notes = new BotNotes({
  placeOf: (note) => note.input,
  headingOf: (note) => `${match.labels[note.seatOrFrame - 1]}: ${note.answer}`,
  wantsRemarks: false,
});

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
  connected: () => socket.connected,
  changed: showBusy,
  confirm: confirmEndTurn,
});

/** Whether the next batch is the first of its connection. */
let firstBatch = true;
/** Whether the player has conceded. It is sent on every connection until the game is over. */
let conceding = false;

function concede() {
  conceding = true;
  playback.fastForward();
  socket.send({ messagetype: "action", action: "concede" });
  if (!socket.connected) showRefusal("You will concede once the connection is back, unless you leave this page.", 6);
}

/** @param {any} ready the first message of a connection */
function begin({ seat, names, labels, opponent, length, preloadImages }) {
  Object.assign(match, { seat, names, labels, opponent });
  firstBatch = true;
  playback.clear();
  clicks.clear();
  replay?.begin(length ?? 0);
  socket.send({ messagetype: "initalize", queued: true, lean: true, log: true, presence: true });
  if (conceding && !match.over) concede();
  if (!match.replay) offerSeats("tactics", labels);
  if (!match.replay && opponent !== "human") loadOptions(refresh);
  preload(preloadImages ?? []);
}

/**
 * Loads pictures before they are shown, unless the player has asked the browser to save data.
 * @param {string[]} addresses
 */
function preload(addresses) {
  const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
  if (connection?.saveData) return;
  for (const address of addresses) new Image().src = address;
}

/** @param {Batch} batch */
function receive(batch) {
  const matchChange = batch.commands?.find((command) => command.messagetype === "setMatch");
  if (matchChange) setMatch(matchChange);
  replay?.onBatch(batch.seq);
  playback.add(batch);
  if (firstBatch) clicks.reportLoss(batch.seq);
  firstBatch = false;
  // A batch that only says that the guest has come answers no click.
  if (batch.view || !matchChange) clicks.onBatch();
}

const socket = new MatchSocket("tactics", {
  message(message) {
    if (message.messagetype === "actorReady") {
      begin(message);
    } else if (message.messagetype === "presence") {
      setPresence(message.here, refreshPlayers);
    } else if (message.messagetype === "batch") {
      receive(message);
    } else if (message.messagetype === "ERR") {
      showRefusal(message.error);
      replay?.onRefusal();
    }
  },
  lost: showConnectionLost,
  back: hideConnectionLost,
  refused(reason) {
    hideConnectionLost();
    showGone(reason);
  },
});

/** @type {Replay | undefined} */
const replay = match.replay ? new Replay(playback, socket) : undefined;
/** @type {Review | undefined} */
const review = replay && new Review(replay);
document.body.classList.toggle("replaying", match.replay);

buildBoard();
buildHand();
listenToPointer(clicks, refresh);
listenToKeyboard(clicks, refresh);
setUpDialogs(concede);
setUpSharing("tactics", offerPuzzle);
setUpHints(refresh);
setUpMenu();
setUpMute(byId("mute"));
upright.addEventListener("change", refresh);
byId("speed").addEventListener("click", () => {
  cycleSpeed();
  refresh();
});
refresh();
