// The sprites, which the server draws.

/** @import { Item } from "./types.js" */
/** @typedef {{image: HTMLImageElement, scale: number, areas: Record<string, [x: number, y: number, size: number]>}} Sheet */

/** @returns {Promise<Sheet>} */
export async function loadSheet() {
  const image = new Image();
  image.src = "pacman/sprites.png";
  const [index] = await Promise.all([fetch("pacman/sprites.json").then((response) => response.json()), image.decode()]);
  return { image, ...index };
}

/**
 * Draws a sprite around a point.
 * @param {CanvasRenderingContext2D} context whose unit is one of the game's pixels
 * @param {Sheet} sheet
 * @param {Item} item
 * @param {number} [size] in place of the sprite's own
 */
export function drawSprite(context, sheet, [sprite, x, y], size) {
  const [left, top, side] = sheet.areas[sprite];
  const shown = size ?? side / sheet.scale;
  context.drawImage(sheet.image, left, top, side, side, x - shown / 2, y - shown / 2, shown, shown);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}
