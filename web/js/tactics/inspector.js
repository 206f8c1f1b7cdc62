/** @import { Card } from "./types.js" */
/** @import { Piece } from "./units.js" */
import { draw, view } from "../dom.js";
import { describeForecast } from "./board.js";
import { cardList, largeCard, namedCards, termList, termsOf } from "./card-face.js";
import { cardIn, forecastFor, isAvatar, isMyTurn, match, mySeat, playerName, selectedCard } from "./match.js";
import { pieceAt } from "./units.js";

/** @param {Card} card */
const aboutCard = (card) => [largeCard(card), cardsNamedBy(card), termList(termsOf(card, match().glossary))];

/** @param {Card} card */
const cardsNamedBy = (card) => namedCards(card, [...match().cards.values()]);

/** @param {number} owner */
function sideOf(owner) {
  if (mySeat() === 0) return playerName(owner);
  return owner === match().seat ? "Yours" : "Enemy";
}

/** @param {Piece} piece */
function aboutPiece({ unit, terms, options, tile }) {
  const printed = match().cards.get(unit.card);
  const card = {
    id: unit.card,
    name: unit.name,
    kind: printed?.kind ?? "token",
    cost: printed?.cost ?? 0,
    text: unit.dispelled ? "Dispelled." : printed?.text || (isAvatar(unit) ? "When it dies, its player loses." : ""),
    image: unit.animations.allFrames[0],
    attack: unit.attack,
    health: unit.health,
    summons: printed?.summons,
  };
  const state = options.length > 0 ? `can ${options.join(" and ")}` : `${unit.health} of ${unit.maxHealth} health`;
  const face = largeCard(card, `${sideOf(unit.owner)} · ${state}`, unit.owner);
  const explained = termsOf({ text: card.text, keywords: terms.map((term) => term.id) }, match().glossary);
  const artifact = match().cards.get(unit.artifact ?? "");
  const aboutArtifact = artifact ? [cardList([artifact]), cardsNamedBy(artifact)] : [];
  const notes = [...aboutArtifact, cardsNamedBy(card), termList(explained)];
  const forecast = forecastFor(tile);
  if (!forecast) return [face, ...notes];
  const lines = describeForecast(forecast).map((line) => view("p", {}, line));
  return [face, view("div", { id: "forecast" }, view("b", {}, "If you attack"), ...lines), ...notes];
}

function advice() {
  if (match().over) return "The game is over.";
  if (!isMyTurn()) return "Point at any unit, or tap it, to read about it.";
  if (match().legal.length === 1) return "Nothing is left to do. End your turn.";
  return "Choose a glowing card or unit, then a lit tile.";
}

function contents() {
  const { pointed } = match();
  const piece = pieceAt(pointed.tile);
  if (piece) return aboutPiece(piece);
  const card = cardIn(pointed.slot) ?? selectedCard() ?? match().cards.get(match().view?.placing?.card ?? "");
  if (card) return aboutCard(card);
  const selected = pieceAt(match().selected);
  return selected ? aboutPiece(selected) : [view("p", { class: "advice" }, advice())];
}

export function drawInspector() {
  draw("inspector", view("div", {}, ...contents()));

  const placing = isMyTurn() ? match().view?.placing : undefined;
  const ending = match().replay && match().over ? `${match().result?.title}. ${match().result?.text}` : "";
  const result = match().showsBetter ? `The better turn. ${ending}` : ending;
  const card = match().cards.get(placing?.card ?? "");
  const wanted = card?.kind === "spell" ? `${placing?.left} more` : "its target";
  draw("prompt", card ? `${card.name}: choose ${wanted}` : result);
}
