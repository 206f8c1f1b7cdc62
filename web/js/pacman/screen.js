// The picture, which a live game and a replay share.

import { byId } from "../dom.js";
import { loadSheet, Painter } from "./painter.js";
import { Reel } from "./reel.js";

/** @import { Frame, Message } from "./types.js" */

const cabinet = byId("cabinet");
const painter = new Painter(byId("screen", HTMLCanvasElement), await loadSheet());

export class Screen {
  /** @type {Reel | undefined} */
  reel;
  #reached;

  /** @param {(frame: Frame) => void} [reached] told of each frame as the picture gets to it */
  constructor(reached) {
    this.#reached = reached;
    new ResizeObserver(() => painter.fit(cabinet.clientWidth, cabinet.clientHeight)).observe(cabinet);
    requestAnimationFrame((now) => this.#draw(now));
  }

  /** @param {Message} message */
  receive(message) {
    if (message.messagetype === "view") {
      painter.setScenery(message.scenery);
      this.reel = new Reel(message, (frame) => this.#reach(frame));
    } else if (message.messagetype === "frame") {
      this.reel?.add(message, performance.now());
    }
  }

  /** @param {Frame} frame */
  #reach(frame) {
    painter.changePellets(frame.laid ?? [], frame.eaten ?? []);
    if (frame.overlay) {
      painter.overlay = frame.overlay;
      byId("standing").textContent = frame.overlay.spoken;
      if (byId("banner").textContent !== frame.overlay.banner) byId("banner").textContent = frame.overlay.banner;
    }
    this.#reached?.(frame);
  }

  /** @param {number} now */
  #draw(now) {
    if (this.reel) painter.paint(this.reel.actorsAt(now));
    requestAnimationFrame((next) => this.#draw(next));
  }
}

/** @param {string} text none lifts the curtain */
export function showCurtain(text) {
  byId("curtain").textContent = text;
  byId("curtain").hidden = text === "";
}
