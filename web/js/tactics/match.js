// The card table's state: the match as far as it has been shown, which may be behind the server.

/** @import { Note } from "../bot-notes.js" */
/** @import { Handout } from "../dialogs.js" */
/** @import { PastLine, ShowResult } from "../messages.js" */
/** @import { Bar } from "../replay-bar.js" */
/** @import { Seat } from "../seats.js" */
/** @import { Card, Forecast, Options, Position, ReviewRow, SentCard, Term, View } from "./types.js" */
import { Page } from "../page.js";
import { FIRST_BAR } from "../replay-bar.js";

const FIRST = {
  // Who is here.
  /** 0 for a spectator. In a replay it only says whose hand is shown. */
  seat: 0,
  replay: false,
  /** In a replay, the seat that is called "you", or 0. */
  viewerSeat: 0,
  /** Whether the invited player has yet to come. */
  waiting: false,
  names: ["", ""],
  /** What to call the players, who need not have given names. */
  labels: ["", ""],
  /** Whether each seat has a live connection, in a match between people. */
  here: [true, true],
  opponent: "",
  /** Those that the player holds, if this tab is only watching. */
  heldSeats: /** @type {Seat[]} */ ([]),
  /** What the match was made with, once that has been fetched. */
  options: /** @type {Options | undefined} */ (undefined),

  // The game. Its units are in units.js, as they are animated.
  cards: /** @type {Map<string, Card>} */ (new Map()),
  glossary: /** @type {Term[]} */ ([]),
  /** How many actions have been shown, and whether more are being shown. */
  seq: 0,
  busy: false,
  turn: 0,
  round: 0,
  /** How long the turn has left, or nothing if it is not timed. */
  secondsLeft: /** @type {number | undefined} */ (undefined),
  players: [1, 2].map(() => ({ health: 20, mana: 0, portrait: "" })),
  /** By slot, from 1. */
  hand: /** @type {Record<number, {card: Card, selected: boolean} | undefined>} */ ({}),
  /** Each tile's mode, by its name. */
  lights: /** @type {Record<string, string>} */ ({}),
  view: /** @type {View | undefined} */ (undefined),
  legal: /** @type {string[]} */ ([]),
  /** The name of the selected unit's tile, or "". */
  selected: "",
  forecasts: /** @type {Forecast[]} */ ([]),
  log: /** @type {PastLine[]} */ ([]),
  over: false,
  result: /** @type {ShowResult | undefined} */ (undefined),

  // What the player is doing.
  /** What the pointer or the focus is on: a tile's name, a slot of the hand, or neither. */
  pointed: { tile: "", slot: 0 },
  /** The one tile that Tab stops on, and that the arrow keys move from. */
  cursor: /** @type {Position} */ ({ tilex: 2, tiley: 3 }),
  /** Whether a click has yet to be answered. */
  clicking: false,
  menuOpen: false,
  /** The id of the dialog that is open, and what it has to say. */
  dialog: "",
  dialogText: "",
  handout: /** @type {Handout | undefined} */ (undefined),
  refusal: /** @type {{text: string, number: number} | undefined} */ (undefined),
  connection: "",
  hint: /** @type {{seq: number, action: string, reason: string} | undefined} */ (undefined),
  /** Whose offer of a rematch is waiting. */
  rematch: /** @type {"" | "mine" | "theirs"} */ (""),
  notes: /** @type {Note[] | undefined} */ (undefined),

  // A replay.
  bar: /** @type {Bar} */ (FIRST_BAR),
  /** Whether the board shows a better turn, and not the game. */
  showsBetter: false,
  reviewing: false,
  /** The turns that have been judged, and how many there are. Until the server has said, there is taken to be one. */
  review: { rows: /** @type {ReviewRow[]} */ ([]), count: 1 },
  reviewTrouble: "",
};

export const page = new Page(FIRST);

export const match = () => page.state;

/** The seat that the page calls "you", or 0 if it only watches. */
export const mySeat = () => (match().replay ? 0 : match().seat);

/** Whether this page has a seat in a game that is still going. */
export const isPlaying = () => match().seat !== 0 && !match().replay && !match().over;

export const isMyTurn = () => isPlaying() && match().turn === match().seat;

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
export const may = (verb, source) => match().legal.some((action) => action.startsWith(`${verb} ${source} `));

/** @param {{card: string}} unit */
export const isAvatar = (unit) => match().cards.get(unit.card)?.kind === "avatar";

/** @param {string} tile */
export const forecastFor = (tile) => match().forecasts.find((forecast) => tileName(forecast.tile) === tile);

/** @param {number} seat */
export function playerName(seat) {
  if (match().names[seat - 1]) return match().labels[seat - 1];
  if (seat === mySeat() || seat === match().viewerSeat) return "You";
  if (seat === 2 && match().waiting) return match().over ? "Empty seat" : "Not here yet";
  return match().labels[seat - 1];
}

/**
 * Returns "Your", or a name with its "'s".
 * @param {number} seat
 */
export const whose = (seat) => (playerName(seat) === "You" ? "Your" : `${playerName(seat)}'s`);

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

/** @param {number} slot from 1 */
export const cardIn = (slot) => match().hand[slot]?.card;

export const selectedCard = () => Object.values(match().hand).find((held) => held?.selected)?.card;
