import { currentReplay, replayFile } from "./addresses.js";
import { element, setText } from "./dom.js";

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

/**
 * @param {string} id
 * @param {string} text
 * @param {string} label
 * @param {string} keys
 */
const stepButton = (id, text, label, keys) =>
  element(
    "button",
    {
      id,
      type: "button",
      class: "button",
      title: `${label} (${keys})`,
      "aria-label": label,
      "aria-keyshortcuts": keys,
    },
    text,
  );

/** A replay's controls, and their keys. */
export class ReplayBar {
  playing = true;
  speed = 1;
  position = 0;
  length = 0;
  /** Whether the picture has yet to reach `position`, so that an older position must not pull the slider back. */
  #seeking = false;
  #seekTimer = 0;
  #lastSeekAt = -Infinity;
  #player;
  #play = element("button", { id: "replay-play", type: "button", class: "button primary", "aria-keyshortcuts": "K" });
  #slider = element("input", { id: "replay-seek", type: "range", min: "0", "aria-label": "Position" });
  #label = element("span", { id: "replay-position", "aria-hidden": "true" });
  #speeds = element(
    "select",
    { id: "replay-speed", title: "Speed (− and +)", "aria-label": "Speed" },
    ...SPEEDS.map((speed) => element("option", { value: String(speed) }, `${speed}×`)),
  );

  /**
   * Adds the bar to the page.
   * @param {Player} player
   * @param {...HTMLElement} extras the game's own controls
   */
  constructor(player, ...extras) {
    this.#player = player;
    const back = stepButton("replay-back", "‹", "Step back", "J");
    const forward = stepButton("replay-forward", "›", "Step forward", "L");
    const file = { id: "replay-download", class: "button", href: replayFile(currentReplay()), download: "" };
    const controls = [
      back,
      this.#play,
      forward,
      this.#slider,
      this.#label,
      this.#speeds,
      ...extras,
      element("a", file, "Download"),
    ];
    document.body.append(element("aside", { id: "replay-bar", class: "bar", "aria-label": "Replay" }, ...controls));
    this.#play.title = "Play or pause (Space or K)";

    back.addEventListener("click", () => this.#step(-1));
    forward.addEventListener("click", () => this.#step(1));
    this.#play.addEventListener("click", () => this.#setPlaying(!this.playing));
    this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber));
    this.#speeds.addEventListener("change", () => this.#setSpeed(Number(this.#speeds.value)));
    document.addEventListener("keydown", (event) => this.#press(event));
    // Some browsers press a button when Space comes up, whatever was done when it went down.
    document.addEventListener("keyup", (event) => {
      if (event.key === " " && !document.querySelector("dialog[open]")) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#setPlaying(false);
    });
    this.#refresh();
  }

  /**
   * Shows how the replay stands.
   * @param {{position?: number, length?: number, playing?: boolean}} changes
   */
  show({ position, length = this.length, playing = this.playing }) {
    this.length = length;
    this.playing = playing;
    if (position === this.position) this.#seeking = false;
    else if (position !== undefined && !this.#seeking) this.position = position;
    this.#refresh();
  }

  #refresh() {
    const [now, all] = [this.position, this.length].map(this.#player.describe);
    setText(this.#play, this.playing ? "Pause" : "Play");
    this.#slider.max = String(this.length);
    this.#slider.value = String(this.position);
    this.#slider.ariaValueText = `${now} of ${all}`;
    this.#label.textContent = `${now} / ${all}`;
    // Writing it again would disturb the list while it is open.
    if (this.#speeds.value !== String(this.speed)) this.#speeds.value = String(this.speed);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing && this.position === this.length) this.#seek(0);
    if (this.#seekTimer) this.#sendSeek();
    this.show({ playing });
    this.#player.setPlaying(playing);
  }

  /** @param {number} [speed] none past either end of the list */
  #setSpeed(speed = this.speed) {
    this.speed = speed;
    this.#refresh();
    this.#player.setSpeed(speed);
  }

  /** @param {number} steps */
  #step(steps) {
    this.#seek(this.position + steps * this.#player.step);
  }

  /** @param {number} position */
  #seek(position) {
    this.position = Math.min(Math.max(position, 0), this.length);
    this.#seeking = true;
    this.#refresh();
    if (this.#seekTimer) return;
    const waitMs = this.#lastSeekAt + SEEK_GAP_MS - performance.now();
    this.#seekTimer = setTimeout(() => this.#sendSeek(), waitMs);
  }

  #sendSeek() {
    clearTimeout(this.#seekTimer);
    this.#seekTimer = 0;
    this.#lastSeekAt = performance.now();
    this.#player.seek(this.position);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const within = (/** @type {string} */ selector) => document.activeElement?.closest(selector);
    const toggle = () => {
      if (!event.repeat) this.#setPlaying(!this.playing);
    };
    const changeSpeed = (/** @type {number} */ steps) => {
      if (!event.repeat) this.#setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + steps]);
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
      keys.end = () => this.#seek(this.length);
    }
    const action = keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
