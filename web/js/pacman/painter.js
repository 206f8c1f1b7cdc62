import { HEIGHT, WIDTH } from "./types.js";

/** @import { Item, Overlay, Scenery } from "./types.js" */
/** @typedef {{image: HTMLImageElement, scale: number, areas: Record<string, [x: number, y: number, size: number]>}} Sheet */

const FONT = '"Press Start 2P"';
const CELL = 16;

/** @returns {Promise<Sheet>} */
export async function loadSheet() {
  const image = new Image();
  image.src = "pacman/sprites.png";
  const [index] = await Promise.all([
    fetch("pacman/sprites.json").then((response) => response.json()),
    image.decode(),
    document.fonts.load(`${CELL}px ${FONT}`),
  ]);
  return { image, ...index };
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/** Draws the server's description of the screen. It knows no rules. */
export class Painter {
  #canvas;
  #sheet;
  /** The walls and pellets, redrawn only when they change. */
  #backdrop = document.createElement("canvas");
  #stale = true;
  /** What the canvas shows, so that a still picture is not drawn again and again. */
  #painted = "";
  /** Device pixels to one of the game's. */
  #zoom = 1;
  /** @type {Scenery} */
  #scenery = { walls: [], pellets: [] };
  /** @type {Set<number>} */
  #pellets = new Set();
  /** @type {Overlay | undefined} */
  overlay;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Sheet} sheet
   */
  constructor(canvas, sheet) {
    this.#canvas = canvas;
    this.#sheet = sheet;
  }

  /**
   * Fills as much of a box as it can with a whole number of device pixels to a
   * cell, so that every wall is equally sharp.
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    const density = devicePixelRatio;
    const cell = Math.floor(CELL * density * Math.min(width / WIDTH, height / HEIGHT));
    this.#zoom = Math.max(cell, 1) / CELL;
    for (const canvas of [this.#canvas, this.#backdrop]) {
      canvas.width = WIDTH * this.#zoom;
      canvas.height = HEIGHT * this.#zoom;
    }
    const { style } = this.#canvas;
    style.width = `${this.#canvas.width / density}px`;
    style.left = `${Math.floor((width * density - this.#canvas.width) / 2) / density}px`;
    style.top = `${Math.floor((height * density - this.#canvas.height) / 2) / density}px`;
    this.#stale = true;
  }

  /** @param {Scenery} scenery */
  setScenery(scenery) {
    this.#scenery = scenery;
    this.#pellets.clear();
    this.#stale = true;
  }

  /**
   * @param {number[]} laid
   * @param {number[]} eaten
   */
  changePellets(laid, eaten) {
    const context = contextOf(this.#backdrop);
    for (const index of laid) this.#pellets.add(index);
    for (const index of eaten) {
      const [, x, y] = this.#scenery.pellets[index];
      this.#pellets.delete(index);
      context.fillRect((x - CELL / 2) * this.#zoom, (y - CELL / 2) * this.#zoom, CELL * this.#zoom, CELL * this.#zoom);
    }
    this.#stale ||= laid.length > 0;
  }

  /** @param {Item[]} actors */
  paint(actors) {
    const picture = JSON.stringify([actors, this.overlay, this.#pellets.size]);
    if (picture === this.#painted && !this.#stale) return;
    this.#painted = picture;
    if (this.#stale) this.#paintBackdrop();
    const context = contextOf(this.#canvas);
    context.imageSmoothingQuality = "high";
    context.drawImage(this.#backdrop, 0, 0);
    for (const [sprite, x, y] of actors) {
      // An actor who is crossing an edge of the screen shows on both sides.
      for (const left of [x - WIDTH, x, x + WIDTH]) {
        for (const top of [y - HEIGHT, y, y + HEIGHT]) this.#drawSprite(context, [sprite, left, top]);
      }
    }
    for (const icon of this.overlay?.icons ?? []) this.#drawSprite(context, icon);
    context.font = `${CELL * this.#zoom}px ${FONT}`;
    for (const { text, x, y, colour } of this.overlay?.labels ?? []) {
      context.fillStyle = colour;
      context.fillText(text, Math.round(x * this.#zoom), Math.round((y + CELL) * this.#zoom));
    }
  }

  #paintBackdrop() {
    const context = contextOf(this.#backdrop);
    context.fillRect(0, 0, this.#backdrop.width, this.#backdrop.height);
    for (const wall of this.#scenery.walls) this.#drawSprite(context, wall);
    for (const index of this.#pellets) this.#drawSprite(context, this.#scenery.pellets[index]);
    this.#stale = false;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Item} item
   */
  #drawSprite(context, [sprite, x, y]) {
    if (x < -CELL || x > WIDTH + CELL || y < -CELL || y > HEIGHT + CELL) return;
    const [left, top, side] = this.#sheet.areas[sprite];
    const size = (side / this.#sheet.scale) * this.#zoom;
    const atX = x * this.#zoom - size / 2;
    const atY = y * this.#zoom - size / 2;
    context.drawImage(this.#sheet.image, left, top, side, side, atX, atY, size, size);
  }
}
