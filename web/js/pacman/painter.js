import { contextOf, drawSprite } from "./sheet.js";
import { CELL, HEIGHT, WIDTH } from "./types.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Item, Overlay, Scenery } from "./types.js" */

export const FONT = '"Press Start 2P"';

/** Draws the server's description of the screen. It knows no rules. */
export class Painter {
  #canvas;
  #sheet;
  /** The walls and pellets, redrawn only when they change. */
  #backdrop = document.createElement("canvas");
  #stale = true;
  #box = { width: 0, height: 0 };
  /** @type {Scenery} */
  scenery = { walls: [], pellets: [], exits: "", stage: { x: 0, y: 0, width: WIDTH, height: HEIGHT } };
  /** @type {Set<number>} the indexes of the pellets on show */
  pellets = new Set();
  /** Whether something has changed that only a new painting will show. */
  dirty = true;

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
   * @param {{width: number, height: number}} box
   */
  fit(box) {
    this.#box = box;
    const { stage } = this.scenery;
    const density = devicePixelRatio;
    const cell = Math.floor(CELL * density * Math.min(box.width / stage.width, box.height / stage.height));
    const zoom = Math.max(cell, 1) / CELL;
    for (const canvas of [this.#canvas, this.#backdrop]) {
      canvas.width = stage.width * zoom;
      canvas.height = stage.height * zoom;
      const context = contextOf(canvas);
      // From here on, everything is drawn in the game's own pixels.
      context.setTransform(zoom, 0, 0, zoom, -stage.x * zoom, -stage.y * zoom);
      context.imageSmoothingQuality = "high";
    }
    const { style } = this.#canvas;
    style.width = `${this.#canvas.width / density}px`;
    style.left = `${Math.floor((box.width * density - this.#canvas.width) / 2) / density}px`;
    style.top = `${Math.floor((box.height * density - this.#canvas.height) / 2) / density}px`;
    this.#stale = true;
    this.dirty = true;
  }

  /** @param {Scenery} scenery */
  setScenery(scenery) {
    this.scenery = scenery;
    this.pellets.clear();
    this.fit(this.#box);
  }

  /** @param {Set<number>} pellets those to show, and no others */
  setPellets(pellets) {
    for (const index of this.pellets) if (!pellets.has(index)) this.erasePellet(index);
    if (pellets.size === this.pellets.size) return;
    this.pellets = new Set(pellets);
    this.#stale = true;
    this.dirty = true;
  }

  /** @param {number} index */
  erasePellet(index) {
    if (!this.pellets.delete(index)) return;
    const [, x, y] = this.scenery.pellets[index];
    contextOf(this.#backdrop).fillRect(x - CELL / 2, y - CELL / 2, CELL, CELL);
    this.dirty = true;
  }

  /**
   * Starts a painting with the walls and pellets, and returns the context to go on in.
   * @param {boolean} [lit] makes the walls nearly white
   */
  begin(lit = false) {
    if (this.#stale) this.#paintBackdrop();
    this.dirty = false;
    const context = contextOf(this.#canvas);
    const { x, y, width, height } = this.scenery.stage;
    context.drawImage(this.#backdrop, x, y, width, height);
    context.globalCompositeOperation = "lighter";
    for (let coat = 0; lit && coat < 6; coat++) context.drawImage(this.#backdrop, x, y, width, height);
    context.globalCompositeOperation = "source-over";
    return context;
  }

  /** @param {Item[]} actors */
  drawActors(actors) {
    for (const [sprite, x, y] of actors) {
      // An actor who is crossing an edge of the screen shows on both sides.
      for (const left of [x - WIDTH, x, x + WIDTH]) {
        for (const top of [y - HEIGHT, y, y + HEIGHT]) {
          const onScreen = left > -CELL && left < WIDTH + CELL && top > -CELL && top < HEIGHT + CELL;
          if (onScreen) drawSprite(contextOf(this.#canvas), this.#sheet, [sprite, left, top]);
        }
      }
    }
  }

  /**
   * @param {Overlay} overlay
   * @param {boolean} withBanner
   */
  drawOverlay({ icons, labels, banner }, withBanner) {
    const context = contextOf(this.#canvas);
    for (const icon of icons) drawSprite(context, this.#sheet, icon);
    context.font = `${CELL}px ${FONT}`;
    for (const { text, x, y, colour } of labels) {
      if (text === banner && !withBanner) continue;
      context.fillStyle = colour;
      context.fillText(text, x, y + CELL);
    }
  }

  #paintBackdrop() {
    const context = contextOf(this.#backdrop);
    context.fillRect(0, 0, WIDTH, HEIGHT);
    for (const wall of this.scenery.walls) drawSprite(context, this.#sheet, wall);
    for (const index of this.pellets) drawSprite(context, this.#sheet, this.scenery.pellets[index]);
    this.#stale = false;
  }
}
