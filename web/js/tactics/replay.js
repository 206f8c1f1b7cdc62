/** @import { MatchSocket } from "../socket.js" */
/** @import { Playback } from "./playback.js" */
import { currentReplay, replayPage } from "../addresses.js";
import { button } from "../parts.js";
import { ReplayBar } from "../replay-bar.js";
import { match, page } from "./match.js";
import { setSpeed } from "./motion.js";

/** The rest between two actions, at normal speed. */
const REST_MS = 350;
/** The server takes only so many messages a second. */
const SHORTEST_REST_MS = 40;

/** Paces a replay: it asks for each action once the one before has been shown, one seek at a time. */
export class Replay {
  /** The seq of the last batch that came. */
  #seq = 0;
  /** @type {number | undefined} where the viewer has asked to go */
  #wanted;
  /** @type {string[]} actions that the game did not have, still to be shown */
  #tries = [];
  #awaiting = true;
  #timer = 0;
  #playback;
  #socket;
  #bar;

  /**
   * @param {Playback} playback
   * @param {MatchSocket} socket
   */
  constructor(playback, socket) {
    this.#playback = playback;
    this.#socket = socket;
    const seek = (/** @type {number} */ seq) => {
      if (this.#wanted === undefined) {
        // The viewer does not wait out the rest between two actions.
        clearTimeout(this.#timer);
        this.#timer = 0;
      }
      this.#wanted = seq;
      this.#tries = [];
      this.proceed();
    };
    this.#bar = new ReplayBar(page, { step: 1, describe: String, setPlaying: () => this.proceed(), setSpeed, seek });
  }

  view() {
    const switchSides = () => {
      history.replaceState(null, "", replayPage("tactics", currentReplay(), 3 - match().seat));
      this.#awaiting = true;
      this.#socket.reopen();
    };
    return this.#bar.view(button({ id: "replay-seat", onclick: switchSides }, "Other hand"));
  }

  pause() {
    this.#bar.show({ playing: false });
  }

  /**
   * Stops at a place, and shows some other actions from there.
   * @param {number} seq
   * @param {string[]} [actions]
   */
  show(seq, actions = []) {
    this.#bar.show({ playing: false, position: seq });
    this.#wanted = seq;
    this.#tries = [...actions];
    this.proceed();
  }

  /**
   * Takes up a new socket, which starts at seq 0, from where the last one was.
   * @param {number} length
   */
  begin(length) {
    this.#awaiting = true;
    this.#wanted = match().bar.position;
    this.#seq = 0;
    this.#tries = [];
    this.#bar.show({ length });
  }

  /**
   * Notes a batch, before it is played.
   * @param {number} seq
   */
  onBatch(seq) {
    if (seq === this.#wanted) this.#wanted = undefined;
    if (this.#wanted === undefined) this.#bar.show({ position: seq });
    this.#seq = seq;
    this.#awaiting = false;
  }

  /** Gives up on a seek that the server refused, so that it can be asked for again. */
  onRefusal() {
    this.#tries = [];
    this.#awaiting = false;
    this.proceed();
  }

  /** Asks for the next position, if one is due. */
  proceed() {
    if (this.#wanted === undefined && this.#seq === match().bar.length && !this.#awaiting)
      this.#bar.show({ playing: false });
    if (this.#timer || this.#next() === undefined) return;
    const rest = this.#wanted === undefined ? REST_MS / match().bar.speed : 0;
    this.#timer = setTimeout(() => this.#ask(), Math.max(rest, SHORTEST_REST_MS));
  }

  #next() {
    if (this.#awaiting) return undefined;
    if (this.#wanted !== undefined) return { messagetype: "seek", seq: this.#wanted };
    if (this.#playback.busy) return undefined;
    if (match().bar.playing) return { messagetype: "seek", seq: this.#seq + 1 };
    return this.#tries.length > 0 ? { messagetype: "try", action: this.#tries[0] } : undefined;
  }

  #ask() {
    this.#timer = 0;
    const message = this.#next();
    if (!message) return;
    page.change({ showsBetter: message.messagetype === "try" });
    if (match().showsBetter) this.#tries.shift();
    else if (match().bar.playing) this.#tries = [];
    this.#awaiting = true;
    this.#playback.fastForward();
    this.#socket.send(message);
  }
}
