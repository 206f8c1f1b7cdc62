// The top of the table: each player's panel, and whose turn it is.

/** @import { Child } from "../dom.js" */
import { draw, dress, view } from "../dom.js";
import { clockText, picture } from "../parts.js";
import { icon } from "./card-face.js";
import { isMyTurn, isPlaying, match, mySeat, playerName, whose } from "./match.js";
import { pulsingBadge } from "./units.js";

const MOST_MANA = 9;
const LOW_DECK = 3;
const HURRY_SECONDS = 10;

/**
 * @param {string} className
 * @param {string} label
 * @param {...Child} parts
 */
const labelled = (className, label, ...parts) =>
  view("span", { class: className, title: label }, view("span", { class: "visually-hidden" }, `${label} `), parts);

/** @param {number} seat */
function drawPanel(seat) {
  const { over, waiting, here, turn } = match();
  const { health, mana, portrait } = match().players[seat - 1];
  const counts = match().view?.players[seat - 1];
  const name = playerName(seat);
  const isAway = !over && !(waiting && seat === 2) && !here[seat - 1];
  const you = seat === mySeat() && name !== "You" ? " (you)" : "";
  const gems = Array.from({ length: MOST_MANA }, (_, i) => view("i", { class: [i < mana && "full"] }));
  const deck = view("b", { class: [counts && counts.deckCount <= LOW_DECK && "low"] }, counts?.deckCount);
  dress(`player-${seat}`, { class: ["player-panel", turn === seat && !over && "on-turn"] });
  draw(
    `player-${seat}`,
    view("span", { class: "portrait" }, portrait && picture(portrait)),
    view("span", { class: "name" }, isAway && view("span", { class: "away" }, "Away"), name + you),
    labelled("life", "Health", pulsingBadge("health", health)),
    labelled("mana", "Mana", icon("mana"), view("b", {}, mana), view("span", { class: "gems" }, gems)),
    view(
      "span",
      { class: "counts" },
      labelled("in-hand", "Cards in hand", icon("hand"), view("b", {}, counts?.handCount)),
      labelled("in-deck", "Cards in deck", icon("deck"), deck),
    ),
  );
}

function turnText() {
  if (match().over) return "Game over";
  if (match().turn === 0) return "Connecting…";
  if (!isPlaying()) return `${whose(match().turn)} turn`;
  if (match().waiting && !isMyTurn()) return "Waiting…";
  return isMyTurn() ? "Your turn" : "Enemy turn";
}

function rolePrefix() {
  if (match().replay) return "Replay · ";
  return match().seat === 0 ? "Watching · " : "";
}

export function drawPlayers() {
  const { round, seat, opponent, secondsLeft } = match();
  const hurry = secondsLeft !== undefined && secondsLeft <= HURRY_SECONDS;
  drawPanel(1);
  drawPanel(2);
  draw("turn", turnText());
  draw("round", `${rolePrefix()}Round ${round || 1}`);
  dress("clock", { hidden: secondsLeft === undefined, class: [hurry && "hurry"] });
  draw("clock", clockText(secondsLeft ?? 0));
  // A screen reader is told once, and not every second.
  draw("clock-warning", hurry && isMyTurn() && "Your turn is about to end.");
  const friendHasMoved = isMyTurn() && opponent === "human" && (round > 1 || seat === 2);
  draw("page-title", `${friendHasMoved ? "● Your turn · " : ""}Tactics · gamehall`);
}
