/** @import { Card, Command, Handlers } from "./types.js" */
import { noteSuccess } from "./coach.js";
import { openDialog } from "./dialogs.js";
import { announceYourTurn, floatText, playEffect, shoot, showPlayedCard } from "./effects.js";
import { cardFrom, isAvatar, match, page, playerName, tileName } from "./match.js";
import { hideRefusal, showRefusal } from "./notices.js";
import { handle } from "./playback.js";
import { goToReplacement, watchForRematch } from "./rematch.js";
import { playSoundOf } from "./sounds.js";
import { Piece, pieces } from "./units.js";

const MODES = ["plain", "open", "target"];
const LONGEST_LOG = 5000;
/** Notices for clients that know neither setTurn nor showResult. */
const REDUNDANT_NOTICES = ["turn", "result"];

/**
 * @param {number} seat
 * @param {{health?: number, mana?: number, portrait?: string}} changes
 */
function changePlayer(seat, changes) {
  const { players } = match();
  page.change({ players: players.with(seat - 1, { ...players[seat - 1], ...changes }) });
}

/**
 * Looks up a card that a command names. Every card came with resetBoard.
 * @param {{card: string}} named
 */
const cardOf = (named) => /** @type {Card} */ (match().cards.get(named.card));

/** @type {Handlers<unknown>} */
const handlers = {
  resetBoard({ cards, glossary }) {
    for (const piece of pieces.values()) piece.remove();
    page.change({ cards: new Map(cards.map((sent) => [sent.card, cardFrom(sent)])), glossary });
    page.change({ lights: {}, hand: {}, selected: "", forecasts: [], legal: [], over: false });
  },
  drawTile: ({ tile, mode }) => page.change({ lights: { ...match().lights, [tileName(tile)]: MODES[mode] } }),
  setSelection: ({ tile, forecasts }) =>
    page.change({ selected: tile ? tileName(tile) : "", forecasts: forecasts ?? [] }),

  drawUnit({ unit, tile }) {
    pieces.get(unit.id)?.remove();
    pieces.set(unit.id, new Piece(unit, tile));
    if (!isAvatar(unit)) return;
    changePlayer(unit.owner, { portrait: unit.animations.allFrames[0] });
    if (unit.owner === match().seat) page.change({ cursor: tile });
  },
  setUnitAttack: ({ unit, attack }) => pieces.get(unit.id)?.update({ attack }),
  setUnitHealth: ({ unit, health }) => pieces.get(unit.id)?.update({ health, maxHealth: unit.maxHealth }),
  updateUnit({ unit: { id, keywords, stunned, charges, artifact, dispelled } }) {
    pieces.get(id)?.update({ keywords, stunned, charges, artifact, dispelled });
  },
  moveUnitToTile: ({ unit, tile, yfirst, ms }) => pieces.get(unit.id)?.moveTo(tile, yfirst, ms ?? 0),
  playUnitAnimation: ({ unit, ms, towards }) => pieces.get(unit.id)?.perform(unit.animation, ms ?? 0, towards),
  deleteUnit: ({ unit }) => pieces.get(unit.id)?.remove(),

  setPlayer1Health: ({ seat, player }) => changePlayer(seat, { health: player.health }),
  setPlayer2Health: ({ seat, player }) => changePlayer(seat, { health: player.health }),
  setPlayer1Mana: ({ seat, player }) => changePlayer(seat, { mana: player.mana }),
  setPlayer2Mana: ({ seat, player }) => changePlayer(seat, { mana: player.mana }),
  drawCard({ position, card, mode }) {
    page.change({ hand: { ...match().hand, [position]: { card: cardOf(card), selected: mode === 1 } } });
  },
  deleteCard: ({ position }) => page.change({ hand: { ...match().hand, [position]: undefined } }),

  playEffectAnimation: ({ effect, tile }) => playEffect(effect, tile),
  drawProjectile: ({ effect, tile, targetTile, ms }) => shoot(effect, tile, targetTile, ms ?? 300),
  floatText: ({ text, kind, tile }) => floatText(text, kind, tile),
  showCard({ seat, card }) {
    if (seat !== match().seat || match().replay) showPlayedCard(cardOf(card), playerName(seat));
  },

  setTurn({ seat, round, ms }) {
    const { log } = match();
    // Without a duration this is part of a redrawing. With one, the log's last line is the new turn's heading.
    if (ms && log.length > 0) page.change({ log: log.with(-1, { ...log[log.length - 1], turn: true }) });
    page.change({ turn: seat, round, legal: [] });
    if (seat !== match().seat || match().replay) return;
    hideRefusal();
    announceYourTurn();
  },
  logLine: ({ text, seat }) => page.change({ log: [...match().log.slice(1 - LONGEST_LOG), { text, seat }] }),
  setLog: ({ lines }) => page.change({ log: lines }),
  addPlayer1Notification({ text, seconds, code }) {
    if (!REDUNDANT_NOTICES.includes(code)) showRefusal(text, seconds);
  },
  showResult(result) {
    const { seat, opponent, waiting, replay } = match();
    const isNews = !match().result; // it is not when the page has only connected again
    page.change({ over: true, result, legal: [] });
    // A dialog would stand between the viewer and a replay's controls.
    if (replay || !isNews) return;
    if (result.winner === 0 && opponent === "human") {
      goToReplacement().then((hasGone) => (hasGone ? undefined : openDialog("result")));
      return;
    }
    openDialog("result");
    noteSuccess();
    if (seat !== 0 && opponent === "human" && !waiting) watchForRematch();
  },
};

/** @param {Command} command */
export function runCommand(command) {
  playSoundOf(command);
  handle(handlers, command);
}
