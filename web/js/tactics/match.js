/** @import { Card, Forecast, Options, Position, Term, View, SentCard } from "./types.js" */
import { currentReplay } from "../addresses.js";

/** The match as far as it has been shown, which may be behind the server. */
export const match = {
  /** 0 for a spectator. */
  seat: 0,
  /** In a replay the seat only says whose hand is shown. */
  replay: currentReplay() !== "",
  /** Whether the invited player has yet to come. */
  waiting: false,
  names: ["", ""],
  /** What to call the players, who need not have given names. */
  labels: ["", ""],
  /** Whether each seat has a live connection, in a match between people. */
  here: [true, true],
  opponent: "",
  turn: 0,
  round: 0,
  over: false,
  /** How it ended, in words. */
  result: "",
  winner: 0,
  /** @type {Options} empty until they have been fetched */
  options: {},
  /** Whether a replay's board shows a better turn, and not the game. */
  showsBetter: false,
  /** @type {View | undefined} */
  view: undefined,
  /** @type {string[]} */
  legal: [],
  /** @type {Map<string, Card>} */
  cards: new Map(),
  /** @type {Term[]} */
  glossary: [],
  /** The name of the selected unit's tile, or "". */
  selected: "",
  /** @type {Forecast[]} */
  forecasts: [],
};

/** The seat that the page calls "you", or 0 if it only watches. */
export const mySeat = () => (match.replay ? 0 : match.seat);

/** Whether this page has a seat in a game that is still going. */
export const isPlaying = () => match.seat !== 0 && !match.replay && !match.over;

export const isMyTurn = () => isPlaying() && match.turn === match.seat;

/**
 * Returns a tile's name as actions spell it, such as "b3".
 * @param {Position} position
 */
export const tileName = ({ tilex, tiley }) => `${String.fromCharCode(96 + tilex)}${tiley}`;

/**
 * Reports whether a legal action starts with these words.
 * @param {"move" | "attack" | "play"} verb
 * @param {string | number} source a tile's name or a hand slot
 */
export const may = (verb, source) => match.legal.some((action) => action.startsWith(`${verb} ${source} `));

/** @param {{card: string}} unit */
export const isAvatar = (unit) => match.cards.get(unit.card)?.kind === "avatar";

/** @param {string} tile */
export const forecastFor = (tile) => match.forecasts.find((forecast) => tileName(forecast.tile) === tile);

/** @param {number} seat */
export function playerName(seat) {
  if (match.names[seat - 1]) return match.labels[seat - 1];
  if (seat === mySeat()) return "You";
  if (seat === 2 && match.waiting) return "Not here yet";
  return match.labels[seat - 1];
}

/**
 * @param {SentCard} sent
 * @returns {Card}
 */
export function cardFrom(sent) {
  return {
    id: sent.card,
    name: sent.cardname,
    kind: sent.kind,
    cost: sent.manacost,
    text: sent.text,
    summons: sent.summons,
    image: sent.miniCard.animationFrames[0],
    ...(sent.kind === "spell" ? {} : { attack: sent.bigCard.attack, health: sent.bigCard.health }),
  };
}
