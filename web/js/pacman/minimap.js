// A small plan of the whole maze. While the camera follows Pac-Man, it shows where the ghosts and the last pellets are.

/** @import { Item, Scenery, Stage } from "./types.js" */
import { contextOf } from "./sheet.js";
import { CELL } from "./types.js";

/** The most that the plan takes of the view's width, or of its height. */
const SHARE = 0.3;

/** It is drawn in a corner of the view, and its canvas has a pixel for each cell. */
export class Minimap {
  #plan = document.createElement("canvas");
  /** @type {{scenery?: Scenery, pellets?: number}} what the plan shows */
  #planned = {};

  /**
   * @param {Scenery} scenery
   * @param {Set<number>} pellets
   */
  #update(scenery, pellets) {
    if (this.#planned.scenery === scenery && this.#planned.pellets === pellets.size) return;
    this.#planned = { scenery, pellets: pellets.size };
    const { stage, exits } = scenery;
    const columns = scenery.width / CELL;
    this.#plan.width = stage.width / CELL;
    this.#plan.height = stage.height / CELL;
    const context = contextOf(this.#plan);
    context.fillRect(0, 0, this.#plan.width, this.#plan.height);
    context.translate(-stage.x / CELL, -stage.y / CELL);
    context.fillStyle = "#1c2a70";
    for (const [cell, ways] of [...exits].entries()) {
      if (ways !== "0") context.fillRect(cell % columns, Math.floor(cell / columns), 1, 1);
    }
    context.fillStyle = "#b07860";
    for (const index of pellets) {
      const [, x, y] = scenery.pellets[index];
      context.fillRect(Math.floor(x / CELL), Math.floor(y / CELL), 1, 1);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {{scenery: Scenery, pellets: Set<number>, view: Stage}} picture
   * @param {Item[]} actors
   */
  draw(context, { scenery, pellets, view }, actors) {
    this.#update(scenery, pellets);
    const { stage } = scenery;
    const scale = SHARE * Math.min(view.width / stage.width, view.height / stage.height);
    // It keeps to the bottom right, until Pac-Man comes that way.
    const [, pacManX, pacManY] = actors[0];
    const isInHisWay = pacManX > view.x + 0.55 * view.width && pacManY > view.y + 0.55 * view.height;
    const left = view.x + view.width - scale * stage.width - 2;
    const top = isInHisWay ? view.y + 3.5 * CELL : view.y + view.height - scale * stage.height - 2;

    context.save();
    context.translate(left, top);
    context.scale(scale, scale);
    context.translate(-stage.x, -stage.y);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#plan, stage.x, stage.y, stage.width, stage.height);
    context.lineWidth = 1 / scale;
    context.strokeStyle = "#667";
    context.strokeRect(stage.x, stage.y, stage.width, stage.height);
    context.strokeStyle = "#fff";
    context.strokeRect(view.x, view.y, view.width, view.height);
    const radius = 3 / scale;
    for (const [sprite, x, y] of actors.toReversed()) {
      context.fillStyle = colourOf(sprite);
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
    context.restore();
  }
}

/** @param {string} sprite */
function colourOf(sprite) {
  if (sprite.startsWith("pacman")) return "#ff0";
  return /^(frightened|flashing|eyes)/.test(sprite) ? "#6cf" : "#f22";
}
