// What the commands have drawn so far, and how each changes that.

/** @import { Command } from "./messages.js" */

export const COLUMNS = 9;
export const ROWS = 5;
export const HAND_SIZE = 6;

/**
 * @typedef {{tilex: number, tiley: number}} Tile
 * @typedef {{id: number, name: string, tile: Tile, attack: number, health: number}} Labels
 * @typedef {Labels & {frames: string[], frame: number, reflected: boolean}} Unit
 */

/**
 * @typedef {object} Screen
 * @property {Record<string, number>} modes of the tiles that have been drawn, by name
 * @property {Unit[]} units
 * @property {Record<number, {card: Record<string, any>, mode: number} | undefined>} hand by position
 * @property {{health: number, mana: number}[]} players
 */

/** @type {Screen} */
export const BLANK = { modes: {}, units: [], hand: {}, players: Array(2).fill({ health: 0, mana: 0 }) };

/** @param {Tile} tile */
export const nameOf = ({ tilex, tiley }) => `${tilex}-${tiley}`;

/** @param {Tile} tile */
export function checked({ tilex, tiley }) {
  if (tilex >= 1 && tilex <= COLUMNS && tiley >= 1 && tiley <= ROWS) return { tilex, tiley };
  throw new Error(`there is no tile (${tilex}, ${tiley}); columns are 1 to 9, and rows 1 to 5`);
}

/**
 * @param {Screen} screen
 * @param {number} id
 */
export function unitOf({ units }, id) {
  const found = units.find((unit) => unit.id === id);
  if (!found) throw new Error(`unit ${id} is not on the board`);
  return found;
}

/**
 * @param {Screen} screen
 * @param {number} id
 * @param {Partial<Unit>} changes
 */
export function changeUnit(screen, id, changes) {
  const changed = unitOf(screen, id);
  return { units: screen.units.map((unit) => (unit === changed ? { ...unit, ...changes } : unit)) };
}

/**
 * @param {Screen} screen
 * @param {number} position
 * @param {Screen["hand"][number]} held
 */
function changeHand({ hand }, position, held) {
  if (!(position >= 1 && position <= HAND_SIZE)) throw new Error(`the hand has no position ${position}`);
  return { hand: { ...hand, [position]: held } };
}

/** @typedef {(screen: Screen, command: Command) => Partial<Screen>} Change */

/**
 * @param {number} index
 * @param {"health" | "mana"} what
 * @returns {Change}
 */
function setPlayer(index, what) {
  return ({ players }, { player }) => ({ players: players.with(index, { ...players[index], [what]: player[what] }) });
}

/** @type {Record<string, Change | undefined>} */
const CHANGES = {
  drawTile: ({ modes }, { tile, mode }) => ({ modes: { ...modes, [nameOf(checked(tile))]: mode ?? 0 } }),
  drawUnit({ units }, { unit: { id, name = `unit ${id}`, animations, correction }, tile }) {
    const looks = { frames: animations?.allFrames ?? [], frame: 0, reflected: correction?.reflected === true };
    const drawn = { id, name, tile: checked(tile), attack: 0, health: 0, ...looks };
    return { units: [...units.filter((unit) => unit.id !== id), drawn] };
  },
  // The brief has these values in the unit, and the course's own code beside it.
  setUnitAttack: (screen, { unit, attack }) => changeUnit(screen, unit.id, { attack: attack ?? unit.attack }),
  setUnitHealth: (screen, { unit, health }) => changeUnit(screen, unit.id, { health: health ?? unit.health }),
  moveUnitToTile: (screen, { unit, tile }) => changeUnit(screen, unit.id, { tile: checked(tile) }),
  deleteUnit(screen, { unit }) {
    const gone = unitOf(screen, unit.id);
    return { units: screen.units.filter((other) => other !== gone) };
  },
  setPlayer1Health: setPlayer(0, "health"),
  setPlayer2Health: setPlayer(1, "health"),
  setPlayer1Mana: setPlayer(0, "mana"),
  setPlayer2Mana: setPlayer(1, "mana"),
  drawCard: (screen, { position, card, mode }) => changeHand(screen, position, { card: { ...card }, mode }),
  deleteCard: (screen, { position }) => changeHand(screen, position, undefined),
};

/**
 * Returns what a command changes, or throws if it cannot be drawn.
 * @type {Change}
 */
export const changesOf = (screen, command) => CHANGES[command.messagetype]?.(screen, command) ?? {};
