// What the browser draws over the game: the ghosts' thinking, the queued turn, a bonus and a death.

/** @import { Label } from "../messages.js" */
/** @import { Item, Stage, Thoughts } from "./types.js" */
import { STEPS } from "./movement.js";
import { FONT } from "./painter.js";
import { CELL } from "./types.js";

const YELLOW = "#ffff00";
const PACMAN_RADIUS = 13;

/** How far a target's mark reaches from its middle, at most. */
const MARK = 10;

/**
 * Returns where to show a target: at the stage's edge if it is beyond that, and below the score if it is on that.
 * @param {number[]} target
 * @param {Stage} stage
 * @param {Label} [score]
 */
export function markFor(target, stage, score) {
  const x = Math.min(Math.max(target[0], stage.x + MARK), stage.x + stage.width - MARK);
  const y = Math.min(Math.max(target[1], stage.y + MARK), stage.y + stage.height - MARK);
  if (!score || x - MARK > score.x + CELL * score.text.length) return [x, y];
  return [x, Math.max(y, score.y + CELL + MARK)];
}

/**
 * Draws each ghost's route and target.
 * @param {CanvasRenderingContext2D} context
 * @param {Thoughts} thoughts
 * @param {Item[]} ghosts where they are drawn
 * @param {Stage} stage
 * @param {Label} [score]
 */
export function drawThoughts(context, thoughts, ghosts, stage, score) {
  context.save();
  context.lineWidth = 2;
  context.lineJoin = "round";
  for (const [i, { colour, target, route }] of thoughts.ghosts.entries()) {
    if (!target || !ghosts[i]) continue;
    // Each ghost keeps to its own side of a lane, so that shared routes all show.
    const lane = ((i % 4) - 1.5) * 2.5;
    context.strokeStyle = colour;
    context.beginPath();
    let [, lastX, lastY] = ghosts[i];
    for (const [x, y] of route) {
      const throughTunnel = Math.abs(x - lastX) + Math.abs(y - lastY) > 2 * CELL;
      if (throughTunnel) context.moveTo(x + lane, y + lane);
      else context.lineTo(x + lane, y + lane);
      [lastX, lastY] = [x, y];
    }
    context.stroke();
    const [x, y] = markFor(target, stage, score);
    const reach = 6.5 + lane / 2;
    context.strokeRect(x - reach, y - reach, 2 * reach, 2 * reach);
  }
  context.restore();
}

/**
 * Draws an arrow beside Pac-Man, for the turn that he will take as soon as he can.
 * @param {CanvasRenderingContext2D} context
 * @param {Item} pacMan
 * @param {string} direction
 */
export function drawQueuedTurn(context, [, x, y], direction) {
  const [across, down] = STEPS[direction];
  const base = PACMAN_RADIUS + 3;
  context.fillStyle = YELLOW;
  context.beginPath();
  context.moveTo(x + across * (base + 7), y + down * (base + 7));
  context.lineTo(x + across * base + down * 5, y + down * base + across * 5);
  context.lineTo(x + across * base - down * 5, y + down * base - across * 5);
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} points
 * @param {number} x
 * @param {number} y
 */
export function drawBonus(context, points, x, y) {
  context.save();
  context.font = `10px ${FONT}`;
  context.textAlign = "center";
  context.lineWidth = 4;
  context.lineJoin = "round";
  context.strokeStyle = "#000";
  context.fillStyle = "#20e8f0";
  context.strokeText(String(points), x, y);
  context.fillText(String(points), x, y);
  context.restore();
}

/**
 * Draws Pac-Man folding away, and then a few sparks.
 * @param {CanvasRenderingContext2D} context
 * @param {Item} pacMan
 * @param {number} part how far it has got, from 0 to 1
 */
export function drawDeath(context, [, x, y], part) {
  const foldedAt = 0.75;
  context.fillStyle = YELLOW;
  context.beginPath();
  if (part < foldedAt) {
    const gap = 0.4 + (Math.PI - 0.4) * (part / foldedAt);
    context.moveTo(x, y);
    context.arc(x, y, PACMAN_RADIUS, gap - Math.PI / 2, 1.5 * Math.PI - gap);
  } else {
    const distance = 5 + 40 * (part - foldedAt);
    for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 4) {
      context.rect(x + distance * Math.cos(angle) - 1.5, y + distance * Math.sin(angle) - 1.5, 3, 3);
    }
  }
  context.fill();
}
