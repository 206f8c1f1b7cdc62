/** @import { Send } from "./messages.js" */
import { byId, element, picture, setText } from "../dom.js";
import { badge } from "../tactics/card-face.js";

/**
 * @typedef {{tilex: number, tiley: number}} Tile
 * @typedef {{root: HTMLElement, figure: HTMLImageElement, tile: Tile, frames: string[], timer: number}} Piece
 */

const COLUMNS = 9;
const ROWS = 5;
const MODES = ["plain", "open", "target"];
const STEP_MS = 200;
const EFFECT_MS = 400;
const USUAL_FPS = 12;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Our drawings are stills, so each motion also moves the whole figure.
 * @type {Record<string, Keyframe[]>}
 */
const MOTIONS = {
  attack: [{}, { scale: 1.25, translate: "0 -12%" }, {}],
  hit: [{}, { filter: "brightness(2.6)", rotate: "-9deg" }, {}],
  channel: [{}, { filter: "brightness(1.7)", translate: "0 -14%" }, {}],
  death: [{}, { filter: "grayscale(1)", rotate: "-70deg", opacity: 0.5 }],
};

/**
 * @param {Element} target
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @param {FillMode} [fill]
 */
const animate = (target, frames, duration, fill = "none") =>
  target.animate(frames, { duration: reducedMotion.matches ? 0 : duration, fill });

/**
 * @param {HTMLElement} target
 * @param {Tile} tile
 */
function place(target, tile) {
  buttonOf(tile);
  target.style.setProperty("--column", String(tile.tilex));
  target.style.setProperty("--row", String(tile.tiley));
}

/** @param {Tile} tile */
function buttonOf({ tilex, tiley }) {
  const button = document.getElementById(`tile-${tilex}-${tiley}`);
  if (!button) throw new Error(`there is no tile (${tilex}, ${tiley}); columns are 1 to 9, and rows 1 to 5`);
  return button;
}

/**
 * Returns the keyframe that shows something on one tile, though it is placed on another.
 * @param {Tile} shown
 * @param {Tile} placed
 */
const shift = (shown, placed) => ({
  translate: `${100 * (shown.tilex - placed.tilex)}% ${100 * (shown.tiley - placed.tiley)}%`,
});

/** The tiles, and the units and effects on them. */
export class Board {
  /** @type {Map<number, Piece>} */
  #pieces = new Map();
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    for (let tiley = 1; tiley <= ROWS; tiley++) {
      const row = element("div");
      for (let tilex = 1; tilex <= COLUMNS; tilex++) {
        const button = element("button", { id: `tile-${tilex}-${tiley}`, class: "tile", type: "button" });
        button.dataset.tile = `${tilex}, ${tiley}`;
        button.addEventListener("click", () => send("tileClicked", { tilex, tiley }));
        row.append(button);
      }
      byId("tiles").append(row);
    }
  }

  /**
   * @param {Tile} tile
   * @param {number} mode
   */
  drawTile(tile, mode) {
    buttonOf(tile).dataset.mode = MODES[mode] ?? "plain";
    this.#describe(tile);
  }

  /**
   * @param {Record<string, any>} unit
   * @param {Tile} tile
   */
  drawUnit(unit, tile) {
    const frames = unit.animations?.allFrames ?? [];
    const figure = picture(frames[0] ?? "static/art/figures/creature.svg", "figure");
    const parts = [element("span", { class: "base" }), element("span", { class: "body" }, figure)];
    const root = element("div", { class: "unit" }, ...parts, badge("attack", 0), badge("health", 0));
    // A unit of the brief has no owner, but player 2's face left.
    const reflected = unit.correction?.reflected === true;
    root.classList.toggle("reflected", reflected);
    root.dataset.seat = reflected ? "2" : "1";
    root.dataset.id = unit.id;
    root.dataset.name = unit.name ?? `unit ${unit.id}`;
    place(root, tile);
    if (this.#pieces.has(unit.id)) this.deleteUnit(unit.id);
    this.#pieces.set(unit.id, { root, figure, tile, frames, timer: 0 });
    byId("units").append(root);
    this.#describe(tile);
  }

  /** @param {number} id */
  #piece(id) {
    const piece = this.#pieces.get(id);
    if (!piece) throw new Error(`unit ${id} is not on the board`);
    return piece;
  }

  /**
   * @param {number} id
   * @param {"attack" | "health"} kind
   * @param {number} value
   */
  setLabel(id, kind, value) {
    const { root, tile } = this.#piece(id);
    for (const label of root.querySelectorAll(`.${kind}`)) setText(label, value);
    this.#describe(tile);
  }

  /**
   * @param {number} id
   * @param {Tile} to
   * @param {boolean} columnFirst
   */
  moveUnit(id, to, columnFirst) {
    const piece = this.#piece(id);
    const from = piece.tile;
    place(piece.root, to);
    piece.tile = to;
    this.#describe(from);
    this.#describe(to);
    this.#send("unitMoving", { id });
    const across = Math.abs(to.tilex - from.tilex);
    const down = Math.abs(to.tiley - from.tiley);
    const corner = columnFirst ? { ...from, tiley: to.tiley } : { ...from, tilex: to.tilex };
    const offset = (columnFirst ? down : across) / Math.max(across + down, 1);
    const duration = (across + down) * STEP_MS;
    animate(piece.root, [shift(from, to), { ...shift(corner, to), offset }, shift(to, to)], duration);
    // A timer runs in a hidden tab too, where an animation might never finish.
    setTimeout(() => this.#send("unitStopped", { id }), duration);
  }

  /**
   * @param {Record<string, any>} unit
   * @param {number[]} run the first and last frames
   * @param {boolean} loop
   */
  animateUnit({ id, animation, animations }, [first = 0, last = first], loop) {
    const piece = this.#piece(id);
    const body = piece.figure.parentElement;
    if (body && MOTIONS[animation]) animate(body, MOTIONS[animation], 300, animation === "death" ? "forwards" : "none");
    clearTimeout(piece.timer);
    const show = (/** @type {number} */ frame) => {
      if (!piece.frames[frame]) return;
      piece.figure.src = piece.frames[frame];
      if (last <= first || (frame === last && !loop)) return;
      const next = frame < last ? frame + 1 : first;
      piece.timer = setTimeout(() => show(next), 1000 / (animations?.[animation]?.fps || USUAL_FPS));
    };
    show(first);
  }

  /** @param {number} id */
  deleteUnit(id) {
    const { root, tile, timer } = this.#piece(id);
    clearTimeout(timer);
    root.remove();
    this.#pieces.delete(id);
    this.#describe(tile);
  }

  /**
   * @param {{animationTextures: string[], fps?: number}} effect
   * @param {Tile} from
   * @param {Tile} to
   */
  playEffect({ animationTextures: frames, fps }, from, to) {
    const image = picture(frames[0], "effect");
    place(image, to);
    byId("effects").append(image);
    const frameMs = 1000 / (fps || USUAL_FPS);
    const duration = Math.max(frames.length * frameMs, EFFECT_MS);
    animate(image, [shift(from, to), shift(to, to)], duration);
    for (const [index, frame] of frames.entries()) setTimeout(() => image.setAttribute("src", frame), index * frameMs);
    setTimeout(() => image.remove(), duration);
  }

  /**
   * Says what is on a tile, for screen readers.
   * @param {Tile} tile
   */
  #describe(tile) {
    const button = buttonOf(tile);
    const here = [...this.#pieces.values()].filter((piece) => buttonOf(piece.tile) === button);
    const units = here.map(({ root }) => {
      const [attack, health] = [...root.querySelectorAll(".badge")].map((label) => label.textContent);
      return `${root.dataset.name}, ${attack} attack, ${health} health`;
    });
    button.ariaLabel = [`Tile ${button.dataset.tile}`, button.dataset.mode, ...units].join(", ");
  }
}
