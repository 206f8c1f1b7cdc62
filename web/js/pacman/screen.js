// The picture, which a live game and a replay share.

import { byId, element } from "../dom.js";
import { FrameBuffer } from "./frame-buffer.js";
import { loadSheet, Painter } from "./painter.js";

/** @import { Frame, Message } from "./types.js" */

const playArea = byId("play-area");
const painter = new Painter(byId("screen", HTMLCanvasElement), await loadSheet());

export class Screen {
  /** @type {FrameBuffer | undefined} */
  frames;
  #onFrame;

  /** @param {(frame: Frame) => void} [onFrame] told of each frame as the picture gets to it */
  constructor(onFrame) {
    this.#onFrame = onFrame;
    new ResizeObserver(() => painter.fit(playArea.clientWidth, playArea.clientHeight)).observe(playArea);
    requestAnimationFrame((now) => this.#draw(now));
  }

  /** @param {Message} message */
  receive(message) {
    if (message.messagetype === "view") {
      painter.setScenery(message.scenery);
      this.frames = new FrameBuffer(message, (frame) => this.#showFrame(frame));
    } else if (message.messagetype === "frame") {
      this.frames?.add(message, performance.now());
    }
  }

  /** @param {Frame} frame */
  #showFrame(frame) {
    painter.changePellets(frame.laid ?? [], frame.eaten ?? []);
    if (frame.overlay) {
      painter.overlay = frame.overlay;
      byId("standing").textContent = frame.overlay.spoken;
      if (byId("banner").textContent !== frame.overlay.banner) byId("banner").textContent = frame.overlay.banner;
    }
    this.#onFrame?.(frame);
  }

  /** @param {number} now */
  #draw(now) {
    if (this.frames) painter.paint(this.frames.actorsAt(now));
    requestAnimationFrame((next) => this.#draw(next));
  }
}

/**
 * @param {string} text shown over the maze; "" hides the notice
 * @param {string} [detail] shown smaller, below it
 */
export function showNotice(text, detail = "") {
  byId("curtain").replaceChildren(text, detail ? element("small", {}, detail) : "");
  byId("curtain").hidden = text === "";
}

/** @param {string} reason the server's, if it gave one */
export function showLost(reason) {
  showNotice("RECONNECTING", reason || "The connection is lost.");
}
