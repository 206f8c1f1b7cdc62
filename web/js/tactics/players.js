import { byId, element, picture, setChildren, setText } from "../dom.js";
import { badge, icon } from "./card-face.js";
import { isMyTurn, isPlaying, match, mySeat, playerName } from "./match.js";
import { animate } from "./motion.js";

const MOST_MANA = 9;
const LOW_DECK = 3;
const TITLE = document.title;

/**
 * @param {string} className
 * @param {string} label
 * @param {...HTMLElement} parts
 */
const labelled = (className, label, ...parts) =>
  element(
    "span",
    { class: className, title: label },
    element("span", { class: "visually-hidden" }, `${label} `),
    ...parts,
  );

/** A player's name, health, mana, hand size and deck count. */
class PlayerPanel {
  #seat;
  #name = element("span", { class: "name" });
  #portrait = element("span", { class: "portrait" });
  #health = badge("health", 20);
  #mana = element("b", {}, "0");
  #gems = Array.from({ length: MOST_MANA }, () => element("i"));
  #hand = element("b");
  #deck = element("b");

  /** @param {number} seat */
  constructor(seat) {
    this.#seat = seat;
    byId(`player-${seat}`).append(
      this.#portrait,
      this.#name,
      labelled("life", "Health", this.#health),
      labelled("mana", "Mana", icon("mana"), this.#mana, element("span", { class: "gems" }, ...this.#gems)),
      element(
        "span",
        { class: "counts" },
        labelled("in-hand", "Cards in hand", icon("hand"), this.#hand),
        labelled("in-deck", "Cards in deck", icon("deck"), this.#deck),
      ),
    );
  }

  /** @param {string} image */
  setPortrait(image) {
    this.#portrait.replaceChildren(picture(image));
  }

  /** @param {number} health */
  setHealth(health) {
    if (this.#health.textContent !== String(health)) animate(this.#health, [{ scale: 1.5 }, { scale: 1 }], 350);
    this.#health.textContent = String(health);
  }

  /** @param {number} mana */
  setMana(mana) {
    this.#mana.textContent = String(mana);
    for (const [index, gem] of this.#gems.entries()) gem.classList.toggle("full", index < mana);
  }

  refresh() {
    byId(`player-${this.#seat}`).classList.toggle("on-turn", match.turn === this.#seat && !match.over);
    const name = playerName(this.#seat);
    const you = this.#seat === mySeat() && name !== "You" ? " (you)" : "";
    const expected = !match.over && !(match.waiting && this.#seat === 2);
    const away = expected && !match.here[this.#seat - 1] ? [element("span", { class: "away" }, "Away")] : [];
    setChildren(this.#name, ...away, name + you);
    const player = match.view?.players[this.#seat - 1];
    if (!player) return;
    setText(this.#hand, player.handCount);
    setText(this.#deck, player.deckCount);
    this.#deck.classList.toggle("low", player.deckCount <= LOW_DECK);
  }
}

const panels = [new PlayerPanel(1), new PlayerPanel(2)];

/** @param {number} seat */
export const panelOf = (seat) => panels[seat - 1];

function turnText() {
  if (match.over) return "Game over";
  if (match.turn === 0) return "Connecting…";
  if (!isPlaying()) return `${playerName(match.turn)}'s turn`;
  if (match.waiting && !isMyTurn()) return "Waiting…";
  return isMyTurn() ? "Your turn" : "Enemy turn";
}

function rolePrefix() {
  if (match.replay) return "Replay · ";
  return match.seat === 0 ? "Watching · " : "";
}

export function refreshPlayers() {
  for (const panel of panels) panel.refresh();
  setText(byId("turn"), turnText());
  setText(byId("round"), `${rolePrefix()}Round ${match.round || 1}`);
  document.body.classList.toggle("my-turn", isMyTurn());
  document.body.classList.toggle("watching", match.seat === 0);

  const endTurn = byId("end-turn");
  endTurn.hidden = !isPlaying();
  endTurn.ariaDisabled = String(!isMyTurn());
  endTurn.classList.toggle("only-choice", match.legal.length === 1);
  const friendHasMoved = isMyTurn() && match.opponent === "human" && (match.round > 1 || match.seat === 2);
  document.title = friendHasMoved ? `● Your turn · ${TITLE}` : TITLE;
  byId("concede").hidden = endTurn.hidden;
  // A new invite starts afresh, so it is offered only until the guest has played a turn.
  const hostsFriend = isPlaying() && match.seat === 1 && match.opponent === "human";
  byId("new-invite").hidden = !hostsFriend || match.round > 1;
  byId("show-result").hidden = !match.over || match.replay;
}
