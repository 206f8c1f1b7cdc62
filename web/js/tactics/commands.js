/** @import { Card, Command, SentCard } from "./types.js" */
import { clearBoard, lightTile, setCursor } from "./board.js";
import { showResult } from "./dialogs.js";
import { announceYourTurn, floatText, playEffect, shoot, showPlayedCard } from "./effects.js";
import { removeInvite } from "./friend.js";
import { clearHand, deleteCard, drawCard } from "./hand.js";
import { cardFrom, isAvatar, match, playerName, tileName } from "./match.js";
import { addLogLine, hideRefusal, markTurnInLog, setLog, showRefusal } from "./notices.js";
import { panelOf } from "./players.js";
import { playSoundOf } from "./sounds.js";
import { Piece, pieces } from "./units.js";

/** Notices for clients that know neither setTurn nor showResult. */
const REDUNDANT_NOTICES = ["turn", "result"];

/** @param {Command} command */
const setHealth = ({ seat, player }) => panelOf(seat).setHealth(player.health);

/** @param {Command} command */
const setMana = ({ seat, player }) => panelOf(seat).setMana(player.mana);

/**
 * Looks up a card that a command names. Every card came with resetBoard.
 * @param {{card: string}} named
 */
const cardOf = (named) => /** @type {Card} */ (match.cards.get(named.card));

/** @type {Record<string, (command: Command) => void>} */
const handlers = {
  resetBoard({ cards, glossary }) {
    clearBoard();
    clearHand();
    match.cards = new Map(cards.map((/** @type {SentCard} */ sent) => [sent.card, cardFrom(sent)]));
    match.glossary = glossary;
    match.selected = "";
    match.forecasts = [];
    match.legal = [];
    match.over = false;
  },
  drawTile: ({ tile, mode }) => lightTile(tile, mode),
  setSelection({ tile, forecasts }) {
    match.selected = tile ? tileName(tile) : "";
    match.forecasts = forecasts ?? [];
  },

  drawUnit({ unit, tile }) {
    pieces.get(unit.id)?.remove();
    pieces.set(unit.id, new Piece(unit, tile));
    if (!isAvatar(unit)) return;
    panelOf(unit.owner).setPortrait(unit.animations.allFrames[0]);
    if (unit.owner === match.seat) setCursor(tile);
  },
  setUnitAttack: ({ unit, attack }) => pieces.get(unit.id)?.update({ attack }),
  setUnitHealth: ({ unit, health }) => pieces.get(unit.id)?.update({ health, maxHealth: unit.maxHealth }),
  updateUnit({ unit: { id, keywords, stunned, charges, artifact, dispelled } }) {
    pieces.get(id)?.update({ keywords, stunned, charges, artifact, dispelled });
  },
  moveUnitToTile: ({ unit, tile, yfirst, ms }) => pieces.get(unit.id)?.moveTo(tile, yfirst, ms ?? 0),
  playUnitAnimation: ({ unit, ms, towards }) => pieces.get(unit.id)?.perform(unit.animation, ms ?? 0, towards),
  deleteUnit: ({ unit }) => pieces.get(unit.id)?.remove(),

  setPlayer1Health: setHealth,
  setPlayer2Health: setHealth,
  setPlayer1Mana: setMana,
  setPlayer2Mana: setMana,
  drawCard: ({ position, card, mode }) => drawCard(position, cardOf(card), mode === 1),
  deleteCard: ({ position }) => deleteCard(position),

  playEffectAnimation: ({ effect, tile }) => playEffect(effect, tile),
  drawProjectile: ({ effect, tile, targetTile, ms }) => shoot(effect, tile, targetTile, ms ?? 300),
  floatText: ({ text, kind, tile }) => floatText(text, kind, tile),
  showCard({ seat, card }) {
    if (seat !== match.seat || match.replay) showPlayedCard(cardOf(card), playerName(seat));
  },

  setTurn({ seat, round, ms }) {
    // Without a duration this is part of a redrawing, not a new turn.
    if (ms) markTurnInLog();
    match.turn = seat;
    match.round = round;
    match.legal = [];
    if (seat !== match.seat || match.replay) return;
    hideRefusal();
    announceYourTurn();
  },
  logLine: ({ text, seat }) => addLogLine(text, seat),
  setLog: ({ lines }) => setLog(lines),
  addPlayer1Notification({ text, seconds, code }) {
    if (!REDUNDANT_NOTICES.includes(code)) showRefusal(text, seconds);
  },
  showResult({ winner, title, text }) {
    match.over = true;
    match.winner = winner;
    match.legal = [];
    const isNews = match.result === ""; // it is not when the page has only connected again
    match.result = `${title}. ${text}`;
    removeInvite();
    // A dialog would stand between the viewer and a replay's controls.
    if (!match.replay && isNews) showResult({ winner, title, text });
  },
};

/**
 * Shows one command. As the protocol asks, an unknown one is ignored.
 * @param {Command} command
 */
export function runCommand(command) {
  playSoundOf(command);
  handlers[command.messagetype]?.(command);
}
