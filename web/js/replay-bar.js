/** @import { Child } from "./dom.js" */
/** @import { Page } from "./page.js" */
import { currentReplay, replayFile } from "./addresses.js";
import { view } from "./dom.js";
import { button, options, withValue } from "./parts.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
/** A dragged slider or a held key asks for more seeks than the server takes. */
const SEEK_GAP_MS = 50;

/**
 * What the bar drives.
 * @typedef {object} Player
 * @property {number} step how far an arrow key goes
 * @property {(position: number) => string} describe
 * @property {(playing: boolean) => void} setPlaying
 * @property {(speed: number) => void} setSpeed
 * @property {(position: number) => void} seek
 */

/** @typedef {{playing: boolean, speed: number, position: number, length: number}} Bar its part of a page's state */

/** @type {Bar} */
export const FIRST_BAR = { playing: true, speed: 1, position: 0, length: 0 };

/** A replay's controls, and their keys. */
export class ReplayBar {
  /** Whether the picture has yet to reach the position, so that an older position must not pull the slider back. */
  #seeking = false;
  #seekTimer = 0;
  #lastSeekAt = -Infinity;
  #page;
  #player;

  /**
   * @param {Pick<Page<{bar: Bar}>, "state" | "change">} page
   * @param {Player} player
   */
  constructor(page, player) {
    this.#page = page;
    this.#player = player;
    document.addEventListener("keydown", (event) => this.#press(event));
    // Some browsers press a button when Space comes up, whatever was done when it went down.
    document.addEventListener("keyup", (event) => {
      if (event.key === " " && !document.querySelector("dialog[open]")) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#setPlaying(false);
    });
  }

  get now() {
    return this.#page.state.bar;
  }

  /** @param {Partial<Bar>} changes */
  #change(changes) {
    this.#page.change({ bar: { ...this.now, ...changes } });
  }

  /**
   * Takes in how the replay stands.
   * @param {Partial<Bar>} changes
   */
  show({ position, length = this.now.length, playing = this.now.playing }) {
    if (position === this.now.position) this.#seeking = false;
    this.#change({ length, playing, position: position === undefined || this.#seeking ? this.now.position : position });
  }

  /** @param {Child} [extras] the game's own controls */
  view(extras) {
    const { playing, speed, position, length } = this.now;
    const [now, all] = [position, length].map(this.#player.describe);
    /**
     * @param {string} id
     * @param {string} label
     * @param {string} key
     * @param {() => void} onclick
     */
    const control = (id, label, key, onclick) => ({
      id,
      title: `${label} (${key})`,
      "aria-keyshortcuts": key,
      onclick,
    });
    const back = control("replay-back", "Step back", "J", () => this.#step(-1));
    const play = control("replay-play", "Play or pause", "K", () => this.#setPlaying(!this.now.playing));
    const forward = control("replay-forward", "Step forward", "L", () => this.#step(1));
    const slider = { id: "replay-seek", type: "range", min: 0, max: length, value: position, "aria-label": "Position" };
    const speeds = { id: "replay-speed", title: "Speed (− and +)", "aria-label": "Speed", value: speed };
    const onchange = withValue((value) => this.#setSpeed(Number(value)));
    const oninput = withValue((value) => this.#seek(Number(value)));
    return view(
      "aside",
      { id: "replay-bar", class: "bar", "aria-label": "Replay" },
      button({ ...back, "aria-label": "Step back" }, "‹"),
      button({ ...play, class: "primary" }, playing ? "Pause" : "Play"),
      button({ ...forward, "aria-label": "Step forward" }, "›"),
      view("input", { ...slider, "aria-valuetext": `${now} of ${all}`, oninput }),
      view("span", { id: "replay-position", "aria-hidden": true }, `${now} / ${all}`),
      view("select", { ...speeds, onchange }, options(SPEEDS.map((each) => [String(each), `${each}×`]))),
      extras,
      view(
        "a",
        { id: "replay-download", class: "button", href: replayFile(currentReplay()), download: "" },
        "Download",
      ),
    );
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing && this.now.position === this.now.length) this.#seek(0);
    if (this.#seekTimer) this.#sendSeek();
    this.show({ playing });
    this.#player.setPlaying(playing);
  }

  /** @param {number} [speed] none past either end of the list */
  #setSpeed(speed = this.now.speed) {
    this.#change({ speed });
    this.#player.setSpeed(speed);
  }

  /** @param {number} steps */
  #step(steps) {
    this.#seek(this.now.position + steps * this.#player.step);
  }

  /** @param {number} position */
  #seek(position) {
    this.#change({ position: Math.min(Math.max(position, 0), this.now.length) });
    this.#seeking = true;
    if (this.#seekTimer) return;
    const waitMs = this.#lastSeekAt + SEEK_GAP_MS - performance.now();
    this.#seekTimer = setTimeout(() => this.#sendSeek(), waitMs);
  }

  #sendSeek() {
    clearTimeout(this.#seekTimer);
    this.#seekTimer = 0;
    this.#lastSeekAt = performance.now();
    this.#player.seek(this.now.position);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const within = (/** @type {string} */ selector) => document.activeElement?.closest(selector);
    const toggle = () => {
      if (!event.repeat) this.#setPlaying(!this.now.playing);
    };
    const changeSpeed = (/** @type {number} */ steps) => {
      if (!event.repeat) this.#setSpeed(SPEEDS[SPEEDS.indexOf(this.now.speed) + steps]);
    };
    /** @type {Record<string, () => unknown>} */
    const keys = {
      k: toggle,
      j: () => this.#step(-1),
      l: () => this.#step(1),
      "-": () => changeSpeed(-1),
      "+": () => changeSpeed(1),
      "=": () => changeSpeed(1),
    };
    // A focused control keeps the keys that it has a use for. A button can do with Enter.
    if (!within("select")) keys[" "] = toggle;
    if (!within("select, [role=grid], [role=log]")) {
      keys.arrowleft = keys.j;
      keys.arrowright = keys.l;
      keys.home = () => this.#seek(0);
      keys.end = () => this.#seek(this.now.length);
    }
    const action = keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
