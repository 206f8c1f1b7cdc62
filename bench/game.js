// A card game of about the size of gamehall's, for boardgame.io. It has the same board, turns, movement, combat and
// summoning, with provoke, ranged and two spells. It has no triggered abilities, so it does less work for each action.

import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";

/**
 * @typedef {{cost: number, attack: number, health: number, provoke?: boolean, ranged?: boolean}} Creature
 * @typedef {{cost: number, damage: number} | {cost: number, heal: number}} Spell
 * @typedef {{card: string, owner: string, health: number, canMove: boolean, canAttack: boolean}} Unit
 * @typedef {{mana: number, hand: string[], deck: string[], health: number, deckedOut: boolean}} Player
 * @typedef {(Unit | null)[]} Board The tiles, in reading order.
 * @typedef {{board: Board, players: Record<string, Player>}} State
 * @typedef {{move: string, args: number[]}} Action
 */

const COLUMNS = 9;
const ROWS = 5;
const HAND_SIZE = 6;
const MAX_MANA = 9;

/** @type {Record<string, Creature>} */
const CREATURES = {
  avatar: { cost: 0, attack: 2, health: 20 },
  charger: { cost: 1, attack: 1, health: 3 },
  pulveriser: { cost: 2, attack: 1, health: 4, provoke: true },
  pyromancer: { cost: 2, attack: 2, health: 1, ranged: true },
  hound: { cost: 3, attack: 4, health: 3 },
  lion: { cost: 3, attack: 2, health: 3 },
  golem: { cost: 4, attack: 4, health: 6 },
  guardian: { cost: 5, attack: 3, health: 10, provoke: true },
  serpent: { cost: 6, attack: 7, health: 4 },
};

/** @type {Record<string, Spell>} */
const SPELLS = { strike: { cost: 1, damage: 2 }, elixir: { cost: 1, heal: 5 } };

const CARDS = { ...CREATURES, ...SPELLS };
const DECK = Object.keys(CARDS).flatMap((card) => (card === "avatar" ? [] : [card, card]));
const TILES = Array.from({ length: COLUMNS * ROWS }, (_, tile) => tile);

/** @type {(from: number, to: number) => [number, number]} */
const offset = (from, to) => [(to % COLUMNS) - (from % COLUMNS), Math.floor(to / COLUMNS) - Math.floor(from / COLUMNS)];

/** For each tile, the others whose offset passes a test. @param {(x: number, y: number) => boolean} test */
const around = (test) => TILES.map((from) => TILES.filter((to) => to !== from && test(...offset(from, to))));

const NEIGHBOURS = around((x, y) => Math.abs(x) <= 1 && Math.abs(y) <= 1);
const WALKS = around((x, y) => Math.abs(x) + Math.abs(y) <= 2);

/** @type {(board: Board, tile: number, player: string) => boolean} */
const isEnemy = (board, tile, player) => Boolean(board[tile]) && board[tile]?.owner !== player;

/** @type {(board: Board, tile: number, player: string) => number[]} */
const provokers = (board, tile, player) =>
  NEIGHBOURS[tile].filter((near) => {
    const unit = board[near];
    return unit && unit.owner !== player && CREATURES[unit.card].provoke;
  });

/** Whether a tile within walking distance is empty, with a way to it that no enemy blocks.
 * @type {(board: Board, from: number, to: number, player: string) => boolean} */
function isOpen(board, from, to, player) {
  if (board[to]) return false;
  const [x, y] = offset(from, to);
  if (x !== 0 && y !== 0) return !isEnemy(board, from + x, player) || !isEnemy(board, to - x, player);
  return Math.abs(x + y) === 1 || !isEnemy(board, (from + to) / 2, player);
}

/** @type {(board: Board, tile: number, player: string) => boolean} */
const canSummon = (board, tile, player) =>
  board[tile] === null && NEIGHBOURS[tile].some((near) => board[near]?.owner === player);

/** @type {(board: Board, spell: Spell, tile: number, player: string) => boolean} */
const canCast = (board, spell, tile, player) =>
  "damage" in spell ? isEnemy(board, tile, player) : Boolean(board[tile]);

/** @type {(card: string, owner: string) => Unit} */
const newUnit = (card, owner) => ({ card, owner, health: CREATURES[card].health, canMove: false, canAttack: false });

/** Heals or hurts a unit, and removes it if it dies. @type {(G: State, tile: number, change: number) => void} */
function changeHealth(G, tile, change) {
  const unit = /** @type {Unit} */ (G.board[tile]);
  unit.health = Math.min(unit.health + change, CREATURES[unit.card].health);
  if (unit.card === "avatar") G.players[unit.owner].health = unit.health;
  if (unit.health <= 0) G.board[tile] = null;
}

/** Lists every action of the player on turn. @type {(G: State, ctx: import("boardgame.io").Ctx) => Action[]} */
export function legalActions({ board, players }, { currentPlayer: player }) {
  /** @type {Action[]} */
  const actions = [{ move: "end", args: [] }];
  board.forEach((unit, from) => {
    if (unit?.owner !== player || !unit.canAttack) return;
    const bound = provokers(board, from, player);
    if (unit.canMove && bound.length === 0) {
      for (const to of WALKS[from]) {
        if (isOpen(board, from, to, player)) actions.push({ move: "walk", args: [from, to] });
      }
    }
    const range = CREATURES[unit.card].ranged ? TILES : NEIGHBOURS[from];
    for (const to of bound.length > 0 ? bound : range) {
      if (isEnemy(board, to, player)) actions.push({ move: "attack", args: [from, to] });
    }
  });
  /** @type {number[] | undefined} */
  let summons;
  players[player].hand.forEach((card, slot) => {
    if (CARDS[card].cost > players[player].mana) return;
    summons ??= TILES.filter((tile) => canSummon(board, tile, player));
    const spell = SPELLS[card];
    for (const tile of spell ? TILES.filter((at) => canCast(board, spell, at, player)) : summons) {
      actions.push({ move: "play", args: [slot, tile] });
    }
  });
  return actions;
}

/** @type {import("boardgame.io").Game<State>} */
export const Tactics = {
  name: "tactics",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true, // gamehall keeps no undo stack either

  setup: ({ random }) => {
    /** @type {Board} */
    const board = TILES.map(() => null);
    board[2 * COLUMNS + 1] = newUnit("avatar", "0");
    board[2 * COLUMNS + 7] = newUnit("avatar", "1");
    const deal = () => {
      const deck = random.Shuffle(DECK);
      return { mana: 0, hand: deck.splice(0, 3), deck, health: CREATURES.avatar.health, deckedOut: false };
    };
    return { board, players: { 0: deal(), 1: deal() } };
  },

  turn: {
    onBegin: ({ G, ctx }) => {
      G.players[ctx.currentPlayer].mana = Math.min(Math.ceil(ctx.turn / 2) + 1, MAX_MANA);
      for (const unit of G.board) {
        if (unit?.owner === ctx.currentPlayer) unit.canMove = unit.canAttack = true;
      }
    },
  },

  moves: {
    walk: ({ G: { board }, playerID }, from, to) => {
      const unit = board[from];
      if (unit?.owner !== playerID || !unit.canMove || !WALKS[from].includes(to)) return INVALID_MOVE;
      if (!isOpen(board, from, to, playerID) || provokers(board, from, playerID).length > 0) return INVALID_MOVE;
      unit.canMove = false;
      board[to] = unit;
      board[from] = null;
    },

    attack: ({ G, playerID }, from, to) => {
      const attacker = G.board[from];
      const defender = G.board[to];
      if (attacker?.owner !== playerID || !attacker.canAttack) return INVALID_MOVE;
      if (!defender || defender.owner === playerID) return INVALID_MOVE;
      const beside = NEIGHBOURS[from].includes(to);
      if (!beside && !CREATURES[attacker.card].ranged) return INVALID_MOVE;
      const bound = provokers(G.board, from, playerID);
      if (bound.length > 0 && !bound.includes(to)) return INVALID_MOVE;
      attacker.canMove = attacker.canAttack = false;
      changeHealth(G, to, -CREATURES[attacker.card].attack);
      const { attack, ranged } = CREATURES[defender.card];
      if (defender.health > 0 && (beside || ranged)) changeHealth(G, from, -attack);
    },

    play: ({ G, playerID }, slot, tile) => {
      const player = G.players[playerID];
      const card = player.hand[slot];
      if (!card || CARDS[card].cost > player.mana) return INVALID_MOVE;
      const spell = SPELLS[card];
      if (!(spell ? canCast(G.board, spell, tile, playerID) : canSummon(G.board, tile, playerID))) return INVALID_MOVE;
      player.mana -= CARDS[card].cost;
      player.hand.splice(slot, 1);
      if (spell) changeHealth(G, tile, "damage" in spell ? -spell.damage : spell.heal);
      else G.board[tile] = newUnit(card, playerID);
    },

    end: ({ G, playerID, events }) => {
      const player = G.players[playerID];
      const card = player.deck.pop();
      if (!card) player.deckedOut = true;
      else if (player.hand.length < HAND_SIZE) player.hand.push(card);
      player.mana = 0;
      events.endTurn();
    },
  },

  endIf: ({ G, ctx }) => {
    const loser = ctx.playOrder.find((id) => G.players[id].health <= 0 || G.players[id].deckedOut);
    if (loser) return { winner: loser === "0" ? "1" : "0" };
  },

  ai: { enumerate: legalActions },
};
