/** @import { Position, Unit } from "./types.js" */
import { byId, element, picture } from "../dom.js";
import { badge, icon, termsOf } from "./card-face.js";
import { isAvatar, isMyTurn, match, may, tileName } from "./match.js";
import { animate } from "./motion.js";
import { onScreen } from "./orientation.js";

/** @type {Map<number, Piece>} */
export const pieces = new Map();

/** @param {string} tile */
export const pieceAt = (tile) => [...pieces.values()].find((piece) => piece.tile === tile);

/**
 * Puts an element of the board's layers on a tile.
 * @param {HTMLElement} target
 * @param {Position} position
 */
export function placeOn(target, { tilex, tiley }) {
  target.style.setProperty("--column", String(tilex));
  target.style.setProperty("--row", String(tiley));
}

/**
 * Returns a CSS translation by so many tiles on the screen.
 * @param {number} right
 * @param {number} down
 */
export const offset = (right, down) => `calc(${right} * var(--tile)) calc(${down} * var(--tile))`;

/**
 * Returns a CSS translation along the board, whichever way that is turned.
 * @param {number} columns
 * @param {number} rows
 */
export const across = (columns, rows) => offset(...onScreen(columns, rows));

/** A unit as it stands on the board. */
export class Piece {
  #attack = badge("attack", 0);
  #health = badge("health", 0);
  #marks = element("span", { class: "marks" });
  #body = element("span", { class: "body" });
  #root = element("div", { class: "unit" }, element("span", { class: "base" }), this.#body);

  /**
   * @param {Unit} unit
   * @param {Position} position
   */
  constructor(unit, position) {
    this.unit = unit;
    this.position = position;
    this.#body.append(picture(unit.animations.allFrames[0], "figure"));
    this.#root.append(this.#marks, this.#attack, this.#health);
    this.#root.dataset.seat = String(unit.owner);
    this.#root.dataset.card = unit.card;
    this.#root.classList.toggle("avatar", isAvatar(unit));
    this.#root.classList.toggle("reflected", unit.correction.reflected);
    // Each unit starts its idle animation at another point, so that they do not move in step.
    this.#root.style.setProperty("--phase", `${-(unit.id * 0.7)}s`);
    placeOn(this.#root, position);
    this.update(unit);
    byId("units").append(this.#root);
    const arrival = [{ opacity: 0, scale: 0.4, translate: offset(0, -0.4) }, {}];
    animate(this.#body, arrival, 300, { easing: "ease-out" });
  }

  get tile() {
    return tileName(this.position);
  }

  /** What its owner, if that is the viewer, can still do with it. */
  get options() {
    return /** @type {const} */ (["move", "attack"]).filter((verb) => may(verb, this.tile));
  }

  /** Its keywords and states, and the triggers that still matter once it is on the board. */
  get terms() {
    const { keywords, stunned, charges, card, dispelled } = this.unit;
    const states = Object.entries({ stunned, charges, dispel: dispelled }).filter(([, has]) => has);
    const ids = [...keywords, ...states.map(([id]) => id)];
    const mentioned = dispelled ? [] : termsOf({ text: match.cards.get(card)?.text ?? "" }, match.glossary);
    return match.glossary.filter(
      (term) => ids.includes(term.id) || (term.id === "deathwatch" && mentioned.includes(term)),
    );
  }

  /** @param {Partial<Unit>} changes */
  update(changes) {
    this.unit = { ...this.unit, ...changes };
    const { attack, health, maxHealth, stunned, charges, card } = this.unit;
    const printed = match.cards.get(card);
    showStat(this.#attack, attack, attack > (printed?.attack ?? attack) ? "raised" : "");
    const raised = health > (printed?.health ?? health) ? "raised" : "";
    showStat(this.#health, health, health < maxHealth ? "damaged" : raised);
    this.#root.classList.toggle("stunned", stunned);
    this.#marks.replaceChildren(
      ...this.terms.map(({ id }) => element("span", {}, icon(id), id === "charges" ? String(charges) : "")),
    );
  }

  showReadiness() {
    const ready = this.options.length > 0;
    const mine = this.unit.owner === match.seat;
    this.#root.classList.toggle("ready", ready);
    this.#root.classList.toggle("spent", mine && !ready && isMyTurn() && match.legal.length > 0);
  }

  /**
   * @param {Position} to
   * @param {boolean} columnFirst
   * @param {number} ms
   */
  moveTo(to, columnFirst, ms) {
    const columns = this.position.tilex - to.tilex;
    const rows = this.position.tiley - to.tiley;
    this.position = to;
    placeOn(this.#root, to);
    const flies = this.unit.keywords.includes("flying");
    const turns = !flies && columns !== 0 && rows !== 0;
    const corner = turns ? [columnFirst ? across(columns, 0) : across(0, rows)] : [];
    const route = [across(columns, rows), ...corner, offset(0, 0)].map((translate) => ({ translate, zIndex: 11 }));
    animate(this.#root, route, ms);
    const hop = [{}, { translate: offset(0, flies ? -0.45 : -0.1), rotate: `${-Math.sign(columns) * 5}deg` }, {}];
    const hops = flies ? 1 : Math.max(1, Math.abs(columns) + Math.abs(rows));
    animate(this.#body, hop, ms / hops, { iterations: hops });
  }

  /**
   * @param {string} motion
   * @param {number} ms until the next command, which for an attack is the moment it lands
   * @param {Position} [towards]
   */
  perform(motion, ms, towards) {
    const backwards = this.unit.correction.reflected ? 1 : -1;
    if (motion === "attack" && towards) {
      this.#strike(towards, ms || 250);
    } else if (motion === "hit") {
      const recoil = {
        translate: offset(0.14 * backwards, 0),
        rotate: `${9 * backwards}deg`,
        filter: "brightness(2.6)",
      };
      animate(this.#body, [{}, { ...recoil, offset: 0.2 }, {}], 360);
    } else if (motion === "channel") {
      animate(this.#body, [{}, { translate: offset(0, -0.14), scale: 1.1, filter: "brightness(1.7)" }, {}], 450);
    } else if (motion === "death") {
      const fallen = { rotate: `${70 * backwards}deg`, scale: 0.7, filter: "grayscale(1)" };
      animate(this.#body, [{ filter: "brightness(2.6)" }, fallen], ms || 400, { fill: "forwards" });
      // An avatar stays where it fell.
      if (isAvatar(this.unit)) return;
      animate(this.#root, [{}, { opacity: 0 }], ms || 400, { fill: "forwards", easing: "ease-in" });
    }
  }

  /**
   * @param {Position} target
   * @param {number} ms
   */
  #strike(target, ms) {
    const columns = target.tilex - this.position.tilex;
    const rows = target.tiley - this.position.tiley;
    const distance = Math.max(Math.abs(columns), Math.abs(rows), 1);
    const along = (/** @type {number} */ tiles) => across((tiles * columns) / distance, (tiles * rows) / distance);
    const facesLeft = this.unit.correction.reflected;
    const targetIsBehind = facesLeft ? columns > 0 : columns < 0;
    const transform = targetIsBehind ? "scaleX(-1)" : "scaleX(1)";
    const lunge = [
      { transform },
      { transform, translate: along(-0.16), offset: 0.35 },
      { transform, translate: along(distance > 1 ? 0.12 : 0.58), scale: 1.1, offset: 0.58 },
      { transform },
    ];
    animate(this.#body, lunge, ms / 0.6, { easing: "linear" });
  }

  remove() {
    this.#root.remove();
    pieces.delete(this.unit.id);
  }
}

/**
 * @param {HTMLElement} label
 * @param {number} value
 * @param {string} state
 */
function showStat(label, value, state) {
  if (label.isConnected && label.textContent !== String(value)) animate(label, [{ scale: 1.7 }, { scale: 1 }], 320);
  label.textContent = String(value);
  label.dataset.state = state;
}
