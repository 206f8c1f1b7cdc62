// The brief's front end, for a back end of your own. It draws each command as it comes, and reports
// clicks, moves and heartbeats. It knows no rule, and asks the server for nothing but the socket.

import { byId, element, setText } from "../dom.js";
import { Board } from "./board.js";
import { Hand } from "./hand.js";
import { readCommand, summarise } from "./messages.js";
import { Panel } from "./panel.js";

/** @import { Command } from "./messages.js" */

const HEARTBEAT_MS = 1000;
const LONGEST_LOG = 300;

const address = new URL("gamews?client=own", location.href);
address.protocol = address.protocol.replace("http", "ws");
const socket = new WebSocket(address);

/**
 * @param {string} type
 * @param {object} [fields]
 */
function send(type, fields = {}) {
  if (socket.readyState !== WebSocket.OPEN) return;
  // The brief spells the key one way for events, and another for commands.
  socket.send(JSON.stringify({ messagetype: type, messageType: type, ...fields }));
  if (type === "heartbeat") return;
  if (type.endsWith("Clicked")) setText(byId("refusal"), "");
  log([type, ...Object.values(fields)].join(" "), { "data-seat": "1" });
}

/**
 * @param {string} text
 * @param {Record<string, string>} attributes
 */
function log(text, attributes) {
  const lines = byId("log");
  const last = lines.lastElementChild;
  // A whole board of tiles would push everything else out of sight.
  if (last instanceof HTMLElement && last.dataset.text === text) {
    last.dataset.times = String(Number(last.dataset.times ?? 1) + 1);
    setText(last, `${text} × ${last.dataset.times}`);
    return;
  }
  lines.append(element("p", { ...attributes, "data-text": text }, text));
  if (lines.childElementCount > LONGEST_LOG) lines.firstElementChild?.remove();
  lines.scrollTop = lines.scrollHeight;
}

/** @param {string} text */
function showError(text) {
  setText(byId("refusal"), text);
  log(text, { class: "wrong" });
}

let noticeTimer = 0;

/** @param {Command} command */
function notify({ text, seconds }) {
  setText(byId("prompt"), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText(byId("prompt"), ""), seconds * 1000);
}

const board = new Board(send);
const hand = new Hand(send);
const panels = [new Panel(1), new Panel(2)];

/** @type {Record<string, (command: Command) => void>} */
const handlers = {
  actorReady: () => send("initialize"),
  drawTile: ({ tile, mode }) => board.drawTile(tile, mode),
  drawUnit: ({ unit, tile }) => board.drawUnit(unit, tile),
  // The brief has these values in the unit, and the course's own code beside it.
  setUnitAttack: ({ unit, attack }) => board.setLabel(unit.id, "attack", attack ?? unit.attack),
  setUnitHealth: ({ unit, health }) => board.setLabel(unit.id, "health", health ?? unit.health),
  moveUnitToTile: ({ unit, tile, yfirst }) => board.moveUnit(unit.id, tile, yfirst === true),
  playUnitAnimation: ({ unit, startFrame, endFrame, loop }) => board.animateUnit(unit, [startFrame, endFrame], loop),
  deleteUnit: ({ unit }) => board.deleteUnit(unit.id),
  setPlayer1Health: ({ player }) => panels[0].setHealth(player.health),
  setPlayer2Health: ({ player }) => panels[1].setHealth(player.health),
  setPlayer1Mana: ({ player }) => panels[0].setMana(player.mana),
  setPlayer2Mana: ({ player }) => panels[1].setMana(player.mana),
  drawCard: ({ position, card, mode }) => hand.draw(position, card, mode === 1),
  deleteCard: ({ position }) => hand.delete(position),
  playEffectAnimation: ({ effect, tile }) => board.playEffect(effect, tile, tile),
  drawProjectile: ({ effect, tile, targetTile }) => board.playEffect(effect, tile, targetTile),
  addPlayer1Notification: notify,
};

socket.addEventListener("message", ({ data }) => {
  let name = "A message";
  try {
    const command = readCommand(data);
    name = command.messagetype;
    if (name === "ERR") return showError(command.error);
    log(summarise(command), { "data-seat": "2" });
    handlers[name]?.(command);
  } catch (error) {
    showError(`${name} cannot be shown: ${error instanceof Error ? error.message : error}`);
  }
});
socket.addEventListener("open", () => setText(byId("connection"), ""));
socket.addEventListener("close", () => setText(byId("connection"), "The back end has gone. Reload for a new game."));
setInterval(() => send("heartbeat"), HEARTBEAT_MS);

byId("end-turn").addEventListener("click", () => send("endTurnClicked"));
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && !target.closest("button, #journal")) send("otherClicked");
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") send("otherClicked");
});
