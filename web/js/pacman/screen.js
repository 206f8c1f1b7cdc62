// The picture and its sound, which a live game and a replay share.

import { byId } from "../dom.js";
import { pinned } from "./camera.js";
import { FrameBuffer } from "./frame-buffer.js";
import { drawBonus, drawDeath, drawQueuedTurn, drawThoughts } from "./marks.js";
import { Minimap } from "./minimap.js";
import { cellOf, PIXEL } from "./movement.js";
import { isFright, newsOf } from "./news.js";
import { FONT, Painter } from "./painter.js";
import { Prediction } from "./prediction.js";
import { loadSheet } from "./sheet.js";
import { sounds } from "./sounds.js";
import { page } from "./state.js";
import { CELL } from "./types.js";

/** @import { Frame, Item, Message, Scenery, Thoughts } from "./types.js" */

/** A death or a cleared level is shown for this long. It takes the start of READY!, so the game loses no frame to it. */
const INTERLUDE_MS = 1300;
const BONUS_MS = 1000;
/** Frames further apart than this are a jump in a replay, and no news. */
const LONGEST_STEP = 20;
/** Sound is off while the frames go by faster than this. */
const FASTEST_WITH_SOUND = 2;
/** A picture that has had no new frame for this long has stopped, and so does its siren. */
const STILL_MS = 300;

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Waits for the art, so that READY! does not run out while it loads. */
export async function loadPainter() {
  const [sheet] = await Promise.all([loadSheet(), document.fonts.load(`${CELL}px ${FONT}`)]);
  return new Painter(byId("screen", HTMLCanvasElement), sheet);
}

export class Screen {
  /** @type {FrameBuffer | undefined} */
  frames;
  /** Whether this page's keys steer, so that it can show a turn at once. */
  steers = false;
  #painter;
  #minimap = new Minimap();
  /** @type {Prediction | undefined} */
  #prediction;
  /** @type {Frame | undefined} the last to arrive, and the last to be shown */
  #newest;
  /** @type {Frame | undefined} */
  #shown;
  /** @type {Thoughts | undefined} those for the frame that comes next */
  #thoughts;
  /** The maze as the server has it in the frame on show. The painter's may be held back. */
  #scenery;
  /** @type {Set<number>} */
  #pellets = new Set();
  /** @type {{began: number, died?: Item} | undefined} */
  #interlude;
  /** @type {{began: number, points: number, at: Item}[]} */
  #bonuses = [];
  /** What the canvas shows, so that a still picture is not drawn again and again. */
  #painted = "";
  #stillTimer = 0;

  /** @param {Painter} painter */
  constructor(painter) {
    this.#painter = painter;
    this.#scenery = painter.scenery;
    new ResizeObserver(() => this.fit()).observe(byId("play-area"));
    requestAnimationFrame((now) => this.#draw(now));
  }

  /** Fits the picture to the room that it has, and to the player's choice of zoom. */
  fit() {
    const { clientWidth, clientHeight } = byId("play-area");
    this.#painter.fit({ width: clientWidth, height: clientHeight }, page.state.wantsToFollow);
  }

  /** @param {Message} message */
  receive(message) {
    if (message.messagetype === "view") {
      this.#newest = message;
      this.#shown = undefined;
      this.#prediction = new Prediction(message);
      this.frames = new FrameBuffer(message, (frame) => this.#showFrame(frame));
    } else if (message.messagetype === "thoughts") {
      this.#thoughts = message;
      // In a pause, no frame follows them.
      if (this.#newest?.frame === message.frame) this.#newest.thoughts = this.#thoughts;
    } else if (message.messagetype === "frame" && this.#newest) {
      const { overlay, steering } = this.#newest;
      this.#newest = { ...message, overlay: message.overlay ?? overlay, steering: message.steering ?? steering };
      if (this.#thoughts?.frame === message.frame) this.#newest.thoughts = this.#thoughts;
      this.frames?.add(this.#newest, performance.now());
    }
  }

  /**
   * Shows a key's turn at once, and returns the frame to send with it.
   * @param {string} key
   */
  press(key) {
    const { part, to } = this.frames?.between ?? { part: 0 };
    return this.#prediction?.press(key, part, to);
  }

  /** @param {Frame} frame */
  #showFrame(frame) {
    const before = this.#shown;
    this.#shown = frame;
    const steps = before ? frame.frame - before.frame : Infinity;
    const follows = before !== undefined && Math.abs(steps) <= LONGEST_STEP;
    if (follows) this.#showNews(before, frame);
    else this.#interlude = undefined;
    if (frame.scenery) this.#changeScenery(frame.scenery);
    for (const index of frame.laid ?? []) this.#pellets.add(index);
    for (const index of frame.eaten ?? []) this.#pellets.delete(index);

    const pelletsBefore = this.#painter.pellets.size;
    this.#showMaze(this.#prediction?.reach(frame) ?? []);
    if (follows && steps > 0) this.#playSounds(frame, before, this.#painter.pellets.size < pelletsBefore);
    page.change({ frame: frame.frame, overlay: frame.overlay, over: page.state.over || Boolean(frame.over) });
  }

  /** @param {Scenery} scenery */
  #changeScenery(scenery) {
    this.#scenery = scenery;
    this.#pellets.clear();
    if (this.#prediction) this.#prediction.lanes = scenery;
  }

  /** @param {number[]} guessedCells those that Pac-Man has entered, if the server has yet to say so */
  #showMaze(guessedCells) {
    if (this.#interlude) return;
    if (this.#painter.scenery !== this.#scenery) this.#painter.setScenery(this.#scenery);
    if (!this.#prediction?.guessing) {
      this.#painter.setPellets(this.#pellets);
      return;
    }
    // This frame was played without the player's key, so it may eat pellets beyond a corner that he has turned.
    for (const [index, [, x, y]] of this.#scenery.pellets.entries()) {
      if (guessedCells.includes(cellOf({ x: x * PIXEL, y: y * PIXEL }, this.#scenery)))
        this.#painter.erasePellet(index);
    }
  }

  get #audible() {
    return (this.frames?.rate ?? 1) <= FASTEST_WITH_SOUND;
  }

  /**
   * @param {Frame} before
   * @param {Frame} frame
   */
  #showNews(before, frame) {
    const { died, cleared, won, eatenGhosts } = newsOf(before, frame);
    const began = performance.now();
    for (const at of eatenGhosts) this.#bonuses.push({ began, at, points: frame.overlay.bonus });
    if (cleared) {
      this.#painter.setPellets(new Set());
      this.#interlude = { began };
    }
    if (died) this.#interlude = { began, died: this.#asSteered(before.actors)[0] };
    if (!this.#audible) return;
    if (died) sounds.death();
    else if (won) sounds.won();
    else if (cleared) sounds.cleared();
    else if (eatenGhosts.length > 0) sounds.ghostEaten();
  }

  /**
   * @param {Frame} frame
   * @param {Frame} before
   * @param {boolean} bit whether a pellet has just gone
   */
  #playSounds(frame, before, bit) {
    const startsAt = 2;
    const inPlay = this.#audible && frame.overlay.banner === "" && !this.#interlude;
    if (this.#audible && before.frame < startsAt && frame.frame >= startsAt) sounds.start();
    if (inPlay && bit) sounds.bite();
    if (!inPlay) sounds.quiet();
    else if (isFright(frame)) sounds.fright();
    else sounds.siren(1 - this.#pellets.size / this.#scenery.pellets.length);
    clearTimeout(this.#stillTimer);
    this.#stillTimer = setTimeout(sounds.quiet, STILL_MS);
  }

  /** Returns the player's own Pac-Man as their keys have moved him, or nothing if they do not steer. */
  #steered() {
    const { part, to } = this.frames?.between ?? { part: 0 };
    return this.steers ? this.#prediction?.at(part, to) : undefined;
  }

  /**
   * @param {Item[]} actors
   * @returns {Item[]}
   */
  #asSteered(actors) {
    const mover = this.#steered();
    if (!mover || actors.length === 0) return actors;
    const sprite = actors[0][0] === "pacman-closed" ? "pacman-closed" : `pacman-${mover.facing}`;
    return [[sprite, mover.x / PIXEL, mover.y / PIXEL], ...actors.slice(1)];
  }

  /** @param {number} now */
  #draw(now) {
    requestAnimationFrame((next) => this.#draw(next));
    const actors = this.#asSteered(this.frames?.actorsAt(now) ?? []);
    if (!this.#shown) return;
    if (page.state.shot !== this.#painter.shot) page.change({ shot: this.#painter.shot });
    this.#bonuses = this.#bonuses.filter(({ began }) => now - began < BONUS_MS);
    const speed = Math.max(this.frames?.rate ?? 1, 1);
    const part = this.#interlude ? (Math.max(now - this.#interlude.began, 0) * speed) / INTERLUDE_MS : 1;
    if (part < 1) {
      this.#paintInterlude(this.#shown, part);
      return;
    }
    if (this.#interlude) {
      this.#interlude = undefined;
      this.#showMaze([]);
    }
    this.#paintPlay(this.#shown, actors, now);
  }

  /**
   * @param {Frame} frame
   * @param {number} part
   */
  #paintInterlude(frame, part) {
    const died = this.#interlude?.died;
    // Three flashes in this time are under the rate that can bring on a fit. With reduced motion there is one.
    const lit = !died && (prefersStillness() || (part * 3) % 1 < 0.5);
    const context = this.#painter.begin(lit);
    if (died) drawDeath(context, died, prefersStillness() ? 0.9 : part);
    this.#painter.drawOverlay(frame.overlay, false);
    this.#painted = "";
  }

  /**
   * @param {Frame} frame
   * @param {Item[]} actors
   * @param {number} now
   */
  #paintPlay(frame, actors, now) {
    const thoughts = page.state.showsThoughts ? frame.thoughts : undefined;
    const { facing, wanted } = this.#steered() ?? frame.steering;
    const rises = this.#bonuses.map(({ began }) => (prefersStillness() ? 0 : (12 * (now - began)) / BONUS_MS));
    const picture = JSON.stringify([actors, frame.overlay, thoughts, facing, wanted, rises]);
    if (picture === this.#painted && !this.#painter.dirty) return;
    this.#painted = picture;

    this.#painter.followed = actors[0] ?? this.#painter.followed;
    const context = this.#painter.begin();
    const { view, scenery, shot } = this.#painter;
    const [score] = pinned(frame.overlay, scenery.stage, view).labels;
    if (thoughts) drawThoughts(context, thoughts, actors.slice(1), this.#painter.uncovered, score);
    if (thoughts !== page.state.thoughts) page.change({ thoughts });
    this.#painter.drawActors(actors);
    if (actors.length > 0 && wanted !== facing) drawQueuedTurn(context, actors[0], wanted);
    for (const [i, { points, at }] of this.#bonuses.entries()) drawBonus(context, points, at[1], at[2] - rises[i]);
    this.#painter.drawOverlay(frame.overlay, true);
    if (shot.follows && actors.length > 0) this.#minimap.draw(context, this.#painter, actors);
  }
}
