import { pinned, shotFor, viewAround } from "./camera.js";
import { contextOf, drawSprite } from "./sheet.js";
import { BRIEF_SCREEN, CELL } from "./types.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Item, Overlay, Scenery, Size, Stage } from "./types.js" */

export const FONT = '"Press Start 2P"';

/** The heights that the score with the banner, and the lives, take up. */
const TOP_BAND = 38;
const BOTTOM_BAND = 32;

/** Draws the server's description of the screen. It knows no rules. */
export class Painter {
  #canvas;
  #sheet;
  /** The walls and pellets, redrawn only when they change. */
  #backdrop = document.createElement("canvas");
  #stale = true;
  #box = { width: 0, height: 0 };
  /** @type {boolean | undefined} */
  #wantsToFollow;
  shot = { dots: CELL, canFollow: false, follows: false };
  /** @type {Item} whom the camera keeps in view */
  followed = ["", 0, 0];
  /** @type {Scenery} */
  scenery = { walls: [], pellets: [], exits: "", ...BRIEF_SCREEN, stage: { x: 0, y: 0, ...BRIEF_SCREEN } };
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
   * Fills as much of a box as it can.
   * @param {Size} box
   * @param {boolean} [wantsToFollow] as for {@link shotFor}
   */
  fit(box, wantsToFollow) {
    this.#box = box;
    this.#wantsToFollow = wantsToFollow;
    const { stage } = this.scenery;
    const density = devicePixelRatio;
    this.shot = shotFor(stage, box, density, wantsToFollow);
    const zoom = this.shot.dots / CELL;
    this.#backdrop.width = stage.width * zoom;
    this.#backdrop.height = stage.height * zoom;
    this.#canvas.width = Math.min(this.#backdrop.width, Math.max(box.width * density, 1));
    this.#canvas.height = Math.min(this.#backdrop.height, Math.max(box.height * density, 1));
    this.#aim(this.#backdrop, stage);
    const { style } = this.#canvas;
    style.width = `${this.#canvas.width / density}px`;
    style.left = `${Math.floor((box.width * density - this.#canvas.width) / 2) / density}px`;
    style.top = `${Math.floor((box.height * density - this.#canvas.height) / 2) / density}px`;
    this.#stale = true;
    this.dirty = true;
  }

  /**
   * Has a canvas show a part of the screen, and returns its context, in which the unit is one of the game's pixels.
   * @param {HTMLCanvasElement} canvas
   * @param {Stage} part
   */
  #aim(canvas, part) {
    const zoom = this.shot.dots / CELL;
    const context = contextOf(canvas);
    // The walls would blur if they moved by less than a device's pixel.
    context.setTransform(zoom, 0, 0, zoom, Math.round(-part.x * zoom), Math.round(-part.y * zoom));
    context.imageSmoothingQuality = "high";
    return context;
  }

  /** The part of the screen that is on show. */
  get view() {
    const zoom = this.shot.dots / CELL;
    const size = { width: this.#canvas.width / zoom, height: this.#canvas.height / zoom };
    return viewAround(this.followed, size, this.scenery.stage);
  }

  /** The part of the view that nothing is painted over. */
  get uncovered() {
    const { view } = this;
    return this.shot.follows ? { ...view, y: view.y + TOP_BAND, height: view.height - TOP_BAND - BOTTOM_BAND } : view;
  }

  /** @param {Scenery} scenery */
  setScenery(scenery) {
    this.scenery = scenery;
    this.pellets.clear();
    this.fit(this.#box, this.#wantsToFollow);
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
    const context = this.#aim(this.#canvas, this.view);
    const { x, y, width, height } = this.scenery.stage;
    context.drawImage(this.#backdrop, x, y, width, height);
    context.globalCompositeOperation = "lighter";
    for (let coat = 0; lit && coat < 6; coat++) context.drawImage(this.#backdrop, x, y, width, height);
    context.globalCompositeOperation = "source-over";
    return context;
  }

  /** @param {Item[]} actors */
  drawActors(actors) {
    const { width, height } = this.scenery;
    for (const [sprite, x, y] of actors) {
      // An actor who is crossing an edge of the screen shows on both sides.
      for (const left of [x - width, x, x + width]) {
        for (const top of [y - height, y, y + height]) {
          const onScreen = left > -CELL && left < width + CELL && top > -CELL && top < height + CELL;
          if (onScreen) drawSprite(contextOf(this.#canvas), this.#sheet, [sprite, left, top]);
        }
      }
    }
  }

  /**
   * @param {Overlay} overlay
   * @param {boolean} withBanner
   */
  drawOverlay(overlay, withBanner) {
    const context = contextOf(this.#canvas);
    const { view } = this;
    const { icons, labels, banner } = pinned(overlay, this.scenery.stage, view);
    if (this.shot.follows) {
      // The maze goes by behind the score and the lives.
      context.fillStyle = "#000";
      context.fillRect(view.x - 1, view.y - 1, view.width + 2, TOP_BAND + 1);
      context.fillRect(view.x - 1, view.y + view.height - BOTTOM_BAND, view.width + 2, BOTTOM_BAND + 1);
    }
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
    const { x, y, width, height } = this.scenery.stage;
    context.fillRect(x, y, width, height);
    for (const wall of this.scenery.walls) drawSprite(context, this.#sheet, wall);
    for (const index of this.pellets) drawSprite(context, this.#sheet, this.scenery.pellets[index]);
    this.#stale = false;
  }
}
