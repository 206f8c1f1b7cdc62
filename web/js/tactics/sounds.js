// The card game's sounds: one for each kind of thing that the server can show.

/** @import { Tone } from "../sound.js" */
/** @import { Command, Handlers } from "./types.js" */
import { playTones, tune } from "../sound.js";
import { match, mySeat } from "./match.js";
import { isSkipping } from "./motion.js";
import { handle } from "./playback.js";

/** @type {Record<string, Tone[]>} */
const SOUNDS = {
  select: [{ hz: 660, ms: 50, volume: 0.4 }],
  move: [0, 130, 260].map((atMs) => ({ hz: 150, toHz: 90, ms: 60, atMs, volume: 0.7 })),
  attack: [{ hz: 900, toHz: 200, ms: 140, wave: "sawtooth", volume: 0.25 }],
  shoot: [{ hz: 1400, toHz: 500, ms: 200, wave: "sine", volume: 0.5 }],
  card: [{ hz: 300, toHz: 700, ms: 90, volume: 0.5 }],
  damage: [{ hz: 130, toHz: 50, ms: 180, wave: "square", volume: 0.5 }],
  death: [{ hz: 260, toHz: 45, ms: 450, wave: "sawtooth", volume: 0.35 }],
  destroy: [{ hz: 80, toHz: 400, ms: 300, wave: "square", volume: 0.3 }],
  summon: tune([-12, -5, 0], 70),
  cast: tune([14, 9, 17, 21], 45, { wave: "sine", volume: 0.6 }),
  heal: tune([3, 7, 10], 90, { wave: "sine" }),
  buff: tune([-2, 5], 80, { wave: "square", volume: 0.25 }),
  stun: tune([19, 18, 19, 18], 50, { wave: "square", volume: 0.2 }),
  trigger: [{ hz: 1050, ms: 120, wave: "sine", volume: 0.4 }],
  refusal: [{ hz: 110, ms: 140, wave: "square", volume: 0.25 }],
  theirTurn: tune([-5, -10], 110, { wave: "sine", volume: 0.5 }),
  myTurn: tune([7, 12], 150, { wave: "sine" }),
  victory: tune([-2, 5, 3, 7, 10, 14], 120),
  defeat: tune([-4, -7, -9, -16], 220),
};

/** @type {Record<string, string>} */
const FOR_ANIMATION = { attack: "attack", death: "death", channel: "trigger" };

/** @type {Handlers<string | false>} */
const NAMES = {
  setSelection: ({ tile }) => Boolean(tile) && "select",
  drawCard: ({ mode }) => mode === 1 && "select",
  moveUnitToTile: () => "move",
  drawProjectile: () => "shoot",
  showCard: () => "card",
  playEffectAnimation: ({ effect }) => effect.name,
  playUnitAnimation: ({ unit }) => FOR_ANIMATION[unit.animation],
  addPlayer1Notification: ({ code }) => code !== "turn" && code !== "result" && "refusal",
  // Without a duration it is part of a redrawing, not a new turn.
  setTurn: ({ seat, ms }) => Boolean(ms) && (seat === mySeat() ? "myTurn" : "theirTurn"),
  showResult: ({ winner }) => !match().result && winner !== 0 && (winner === 3 - mySeat() ? "defeat" : "victory"),
};

/** @param {Command} command one that is about to be shown */
export function playSoundOf(command) {
  const name = handle(NAMES, command) || "";
  // A hidden tab shows a whole turn at once. It sounds only the chime that calls its player back.
  const isUnseen = document.hidden || isSkipping();
  if (name in SOUNDS && (!isUnseen || name === "myTurn")) playTones(SOUNDS[name]);
}
