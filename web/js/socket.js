/** @import { Game } from "./seats.js" */
import { currentMatch, currentReplay, replaySeat } from "./addresses.js";
import { tokenFor } from "./seats.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** The server closes with this code, and a reason, when trying again cannot help. */
const CLOSED_FOR_GOOD = 4000;

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} message
 * @property {() => void} lost the connection dropped, and is being made again
 * @property {(reason: string) => void} refused it will not be made again
 */

/**
 * Returns the socket's address for what the page's own address shows.
 * @param {Game} game
 */
function addressOf(game) {
  const url = new URL(game === "tactics" ? "/gamews" : "/pacmanws", location.href.replace(/^http/, "ws"));
  url.searchParams.set("client", "own");
  if (currentReplay()) {
    url.searchParams.set("replay", currentReplay());
    if (game === "tactics") url.searchParams.set("seat", String(replaySeat()));
  } else {
    url.searchParams.set("match", currentMatch());
    const token = tokenFor(game, currentMatch());
    if (token) url.searchParams.set("token", token);
  }
  return url;
}

/** The socket of this page's match or replay. It reconnects by itself. */
export class MatchSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #game;
  #listener;

  /**
   * @param {Game} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
    this.reopen();
  }

  /** Connects afresh. Any more messages of the old connection are ignored. */
  reopen() {
    clearTimeout(this.#retryTimer);
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = new WebSocket(addressOf(this.#game));
    this.#socket.onmessage = (event) => {
      this.#retryMs = FIRST_RETRY_MS;
      this.#listener.message(JSON.parse(event.data));
    };
    this.#socket.onclose = (event) => {
      if (event.code === CLOSED_FOR_GOOD) {
        this.#listener.refused(event.reason);
        return;
      }
      this.#listener.lost();
      // The wait is partly random, so that the pages do not all reach a restarted server at once.
      this.#retryTimer = setTimeout(() => this.reopen(), this.#retryMs * (0.5 + Math.random()));
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    };
  }

  /**
   * Sends a message, or drops it while the connection is down.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
