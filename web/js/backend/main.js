// The brief's front end, for a back end of your own. It draws each command as it comes, and reports
// clicks, moves and heartbeats. It knows no rule, and asks the server for nothing but the socket.

import { byId } from "../dom.js";
import { Page } from "../page.js";
import { readCommand, summarise } from "./messages.js";
import { frameMs, perform, playEffect, walk } from "./motions.js";
import { BLANK, changesOf, changeUnit, unitOf } from "./screen.js";
import { drawTable } from "./table.js";

/** @import { Command, Send } from "./messages.js" */
/** @import { Line, State } from "./table.js" */

const HEARTBEAT_MS = 1000;
const LONGEST_LOG = 100;

/** @type {State} */
const first = { ...BLANK, lines: [], previewed: 0, connection: "Connecting…", notice: "", error: "" };
const page = new Page(first);

const address = new URL("gamews?client=own", location.href);
address.protocol = address.protocol.replace("http", "ws");
const socket = new WebSocket(address);

/** @type {Send} */
function send(type, fields = {}) {
  if (socket.readyState !== WebSocket.OPEN) return;
  // The brief spells the key one way for events, and another for commands.
  socket.send(JSON.stringify({ messagetype: type, messageType: type, ...fields }));
  if (type.endsWith("Clicked")) page.change({ error: "" });
  if (type !== "heartbeat") log([type, ...Object.values(fields)].join(" "), "event");
}

/**
 * @param {string} text
 * @param {Line["kind"]} kind
 */
async function log(text, kind) {
  const { lines } = page.state;
  const last = lines.at(-1);
  // A whole board of tiles would push everything else out of sight.
  const repeated = last?.text === text && lines.with(-1, { ...last, times: last.times + 1 });
  const line = { key: (last?.key ?? 0) + 1, text, kind, times: 1 };
  await page.change({ lines: repeated || [...lines, line].slice(-LONGEST_LOG) });
  if (!repeated) byId("log").scrollTop = byId("log").scrollHeight;
}

/** @param {string} error */
function showError(error) {
  page.change({ error });
  log(error, "wrong");
}

/** @type {Map<number | "notice", number>} the timer of each unit's next frame, and of the notice's end */
const timers = new Map();

/**
 * @param {number | "notice"} owner
 * @param {number} ms
 * @param {() => void} task takes the place of any that its owner has waiting
 */
function schedule(owner, ms, task) {
  clearTimeout(timers.get(owner));
  timers.set(owner, setTimeout(task, ms));
}

/** @param {Command} command */
function playFrames({ unit: { id, animation, animations }, startFrame = 0, endFrame = startFrame, loop }) {
  const { frames } = unitOf(page.state, id);
  const show = (/** @type {number} */ frame) => {
    // The unit may have been deleted since, or drawn afresh.
    if (!frames[frame] || !page.state.units.some((unit) => unit.frames === frames)) return;
    page.change(changeUnit(page.state, id, { frame }));
    if (endFrame <= startFrame || (frame === endFrame && !loop)) return;
    schedule(id, frameMs(animations?.[animation]?.fps), () => show(frame < endFrame ? frame + 1 : startFrame));
  };
  schedule(id, 0, () => show(startFrame));
  perform(id, animation);
}

/**
 * What a command does, besides changing the screen. Each runs just before that change.
 * @type {Record<string, ((command: Command) => void) | undefined>}
 */
const ACTIONS = {
  actorReady: () => send("initialize"),
  moveUnitToTile({ unit: { id }, tile, yfirst }) {
    const duration = walk(id, unitOf(page.state, id).tile, tile, yfirst === true);
    send("unitMoving", { id });
    // A timer runs in a hidden tab too, where an animation might never finish.
    setTimeout(() => send("unitStopped", { id }), duration);
  },
  playUnitAnimation: playFrames,
  playEffectAnimation: ({ effect, tile }) => playEffect(effect, tile, tile),
  drawProjectile: ({ effect, tile, targetTile }) => playEffect(effect, tile, targetTile),
  addPlayer1Notification({ text, seconds }) {
    page.change({ notice: String(text) });
    schedule("notice", seconds * 1000, () => page.change({ notice: "" }));
  },
};

socket.addEventListener("message", ({ data }) => {
  let name = "A message";
  try {
    const command = readCommand(data);
    name = command.messagetype;
    if (name === "ERR") return showError(String(command.error));
    log(summarise(command), "command");
    const changes = changesOf(page.state, command);
    ACTIONS[name]?.(command);
    page.change(changes);
  } catch (error) {
    showError(`${name} cannot be shown: ${/** @type {Error} */ (error).message}`);
  }
});
socket.addEventListener("open", () => page.change({ connection: "" }));
socket.addEventListener("close", () => page.change({ connection: "The back end has gone. Reload for a new game." }));
setInterval(() => send("heartbeat"), HEARTBEAT_MS);

page.show((state) => drawTable(state, send, (previewed) => page.change({ previewed })));
byId("end-turn").addEventListener("click", () => send("endTurnClicked"));
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.isConnected && !target.closest("button, #journal")) send("otherClicked");
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") send("otherClicked");
});
