/** @import { Position, Unit } from "./types.js" */
import { build, byId, draw, dress, view } from "../dom.js";
import { picture } from "../parts.js";
import { badge, icon, termsOf } from "./card-face.js";
import { isAvatar, isMyTurn, match, may, tileName } from "./match.js";
import { animate } from "./motion.js";
import { onScreen } from "./orientation.js";

/** @type {Map<number, Piece>} */
export const pieces = new Map();

/** @param {string} tile */
export const pieceAt = (tile) => [...pieces.values()].find((piece) => piece.tile === tile);

/**
 * Returns the style that puts an element of the board's layers on a tile.
 * @param {Position} position
 */
export const placeOf = ({ tilex, tiley }) => ({ "--column": tilex, "--row": tiley });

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
  #root = build(view("div"));
  #body;

  /**
   * @param {Unit} unit
   * @param {Position} position
   */
  constructor(unit, position) {
    this.unit = unit;
    this.position = position;
    this.update(unit);
    this.#body = this.#root.children[1];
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
    const mentioned = dispelled ? [] : termsOf({ text: match().cards.get(card)?.text ?? "" }, match().glossary);
    return match().glossary.filter(
      (term) => ids.includes(term.id) || (term.id === "deathwatch" && mentioned.includes(term)),
    );
  }

  /** @param {Partial<Unit>} changes */
  update(changes) {
    this.unit = { ...this.unit, ...changes };
    const { attack, health, maxHealth, charges, card, animations } = this.unit;
    const printed = match().cards.get(card);
    const raised = (/** @type {number} */ now, /** @type {number} */ usual = now) => (now > usual ? "raised" : "");
    const marks = this.terms.map(({ id }) => view("span", { key: id }, icon(id), id === "charges" && charges));
    draw(
      this.#root,
      view("span", { class: "base" }),
      view("span", { class: "body" }, picture(animations.allFrames[0], "figure")),
      view("span", { class: "marks" }, marks),
      pulsingBadge("attack", attack, raised(attack, printed?.attack)),
      pulsingBadge("health", health, health < maxHealth ? "damaged" : raised(health, printed?.health)),
    );
    this.showReadiness();
  }

  showReadiness() {
    const { id, owner, card, stunned, correction } = this.unit;
    const ready = this.options.length > 0;
    const spent = owner === match().seat && !ready && isMyTurn() && match().legal.length > 0;
    const looks = { avatar: isAvatar(this.unit), reflected: correction.reflected, stunned, ready, spent };
    dress(this.#root, {
      class: ["unit", ...Object.entries(looks).map(([name, has]) => has && name)],
      "data-seat": owner,
      "data-card": card,
      // Each unit starts its idle animation at another point, so that they do not move in step.
      style: { ...placeOf(this.position), "--phase": `${-(id * 0.7)}s` },
    });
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
    this.showReadiness();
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
 * A number on its emblem. Each value is a new element, which swells for a moment.
 * @param {"attack" | "health"} kind
 * @param {number} value
 * @param {string} [state]
 */
export function pulsingBadge(kind, value, state) {
  const oncreate = (/** @type {Element} */ made) => animate(made, [{ scale: 1.6 }, { scale: 1 }], 320);
  return badge(kind, value, { key: `${kind} ${value}`, "data-state": state, oncreate });
}
