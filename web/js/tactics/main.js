// The card game's page. The server owns the rules and the selection; the page draws commands and reports clicks.

/** @import { ActorReady, Presence, SetMatch } from "../messages.js" */
/** @import { Batch } from "./types.js" */
import { currentReplay, parameter } from "../addresses.js";
import { drawNotes, followNotes, headingForTwo } from "../bot-notes.js";
import { drawHandout } from "../dialogs.js";
import { draw, dress } from "../dom.js";
import { seatOffer, seatsToOffer } from "../seat-offer.js";
import { seatsIn } from "../seats.js";
import { MatchSocket } from "../socket.js";
import { wakeSoundOnPress } from "../sound.js";
import { loadThings } from "../things/syncing.js";
import { drawBoard } from "./board.js";
import { Clicks } from "./clicks.js";
import { drawCoach, guidedActions, loadOptions } from "./coach.js";
import { runCommand } from "./commands.js";
import { drawDialogs, ignoreSecondClicks, openDialog } from "./dialogs.js";
import { inviteBar, setMatch, setPresence } from "./friend.js";
import { guidedButton } from "./guide.js";
import { drawHand } from "./hand.js";
import { drawInspector } from "./inspector.js";
import { listenToKeyboard } from "./keyboard.js";
import { isMyTurn, match, page } from "./match.js";
import { drawMenu, listenToMenu } from "./menu.js";
import { restoreSpeed } from "./motion.js";
import { drawNotices, hideRefusal, keepLogAtItsEnd, showRefusal } from "./notices.js";
import { upright } from "./orientation.js";
import { Playback } from "./playback.js";
import { drawPlayers } from "./players.js";
import { listenToPointer } from "./pointer.js";
import { Replay } from "./replay.js";
import { drawReview, showSolution, toggleReview } from "./review.js";

function drawTable() {
  const { seat, labels, heldSeats, notes, seq, busy, menuOpen, reviewing, result } = match();
  const guided = guidedButton(guidedActions());
  const looks = { "my-turn": isMyTurn(), watching: seat === 0, replaying: replay, "menu-open": menuOpen, reviewing };
  dress(document.body, { class: Object.entries(looks).map(([name, has]) => has && name) });
  drawPlayers();
  drawBoard();
  drawHand(guided);
  drawInspector();
  drawCoach();
  drawNotices();
  drawMenu(guided);
  drawNotes(
    notes?.filter((note) => !note.remark), // the log has those
    (note) => note.input <= seq + Number(busy),
    (note) => headingForTwo(note, labels),
  );
  if (replay) drawReview(replay);
  // After a game with a winner, a seat still gives a rematch. After any other it gives nothing.
  const seatsOfUse = result?.winner === 0 ? [] : heldSeats;
  draw("bars", replay ? replay.view() : [inviteBar(), seatOffer(seatsOfUse, labels)]);
  drawDialogs({ concede, endTurn: () => clicks.add({ messagetype: "endTurnClicked", confirmed: true }) });
  drawHandout(page);
}

const playback = new Playback({
  run: runCommand,
  finish({ view }) {
    if (view) page.change({ view, legal: match().replay ? [] : (view.legal ?? []) });
  },
  refresh() {
    page.change({ seq: playback.seq, busy: playback.busy });
    replay?.proceed();
  },
});

const clicks = new Clicks(playback, {
  send(click) {
    hideRefusal();
    socket.send(click);
  },
  connected: () => socket.connected,
  changed: () => page.change({ clicking: clicks.busy }),
  confirm: (warning) => openDialog("end-turn", warning),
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

/** @param {ActorReady} ready the first message of a connection */
async function begin({ seat, names, labels, opponent, length, preloadImages }) {
  const isFirst = match().opponent === "";
  page.change({ seat, names, labels, opponent });
  firstBatch = true;
  playback.clear();
  clicks.clear();
  replay?.begin(length ?? 0);
  if (replay) {
    await loading;
    // A player who gave no name is "you" in their own replay, and not a colour.
    const [own, other] = seatsIn(currentReplay());
    page.change({ viewerSeat: own && !other && !names[own.seat - 1] ? own.seat : 0 });
  }
  socket.send({
    messagetype: "initalize",
    queued: true,
    lean: true,
    log: true,
    presence: true,
    you: match().viewerSeat,
  });
  if (replay && isFirst && parameter("solution")) showSolution(replay);
  if (conceding && !match().over) concede();
  if (!replay && opponent !== "human") loadOptions();
  for (const address of preloadImages ?? []) new Image().src = address;
}

/** @param {Batch} batch */
function receive(batch) {
  const matchChange = batch.commands?.find((command) => command.messagetype === "setMatch");
  if (matchChange) setMatch(/** @type {SetMatch} */ (matchChange));
  replay?.onBatch(batch.seq);
  playback.add(batch);
  if (firstBatch) clicks.reportLoss(batch.seq);
  firstBatch = false;
  // A batch that only says that the guest has come answers no click.
  if (batch.view || !matchChange) clicks.onBatch();
}

/**
 * @typedef {(ActorReady & {messagetype: "actorReady"}) | (Presence & {messagetype: "presence"})
 *   | (Batch & {messagetype: "batch"}) | {messagetype: "ERR", error: string}} Message
 * @type {MatchSocket<Message>}
 */
const socket = new MatchSocket("tactics", {
  message(message) {
    if (message.messagetype === "actorReady") {
      begin(message);
    } else if (message.messagetype === "presence") {
      setPresence(message.here);
    } else if (message.messagetype === "batch") {
      receive(message);
    } else if (message.messagetype === "ERR") {
      showRefusal(message.error);
      replay?.onRefusal();
    }
  },
  lost: (reason) => page.change({ connection: `Connection lost${reason ? `: ${reason}` : ""}. Reconnecting…` }),
  back: () => page.change({ connection: "" }),
  refused(reason) {
    page.change({ connection: "" });
    openDialog("gone", reason);
  },
});

/** @type {Replay | undefined} */
const replay = currentReplay() ? new Replay(playback, socket) : undefined;

page.change({ replay: Boolean(replay) });
if (!replay) restoreSpeed();
page.show(drawTable);
listenToPointer(clicks);
listenToKeyboard(clicks);
listenToMenu();
keepLogAtItsEnd();
ignoreSecondClicks();
wakeSoundOnPress();
upright().addEventListener("change", () => page.change({}));
followNotes(page);
if (replay && parameter("review")) toggleReview(replay);
const loading = loadThings();
loading.then(() => page.change({ heldSeats: seatsToOffer("tactics") }));
