import { currentMatch, tokenFor } from "./seats.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** The server closes with this code, and a reason, when trying again cannot help. */
const FINAL = 4000;

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} message
 * @property {() => void} lost the connection dropped, and is being made again
 * @property {(reason: string) => void} refused it will not be made again
 */

/** The socket of this page's match. It reconnects by itself. */
export class MatchSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;

  /**
   * @param {"/gamews" | "/pacmanws"} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    const url = new URL(path, location.href.replace(/^http/, "ws"));
    url.searchParams.set("match", currentMatch());
    url.searchParams.set("client", "own");
    const token = tokenFor(currentMatch());
    if (token) url.searchParams.set("token", token);
    this.#connect(url, listener);
  }

  /**
   * @param {URL} url
   * @param {Listener} listener
   */
  #connect(url, listener) {
    this.#socket = new WebSocket(url);
    this.#socket.addEventListener("message", (event) => {
      this.#retryMs = FIRST_RETRY_MS;
      listener.message(JSON.parse(event.data));
    });
    this.#socket.addEventListener("close", (event) => {
      if (event.code === FINAL) {
        listener.refused(event.reason);
        return;
      }
      listener.lost();
      // The spread keeps a restarted server from meeting every page at once.
      setTimeout(() => this.#connect(url, listener), this.#retryMs * (0.5 + Math.random()));
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    });
  }

  /**
   * Sends a message, or drops it while the connection is down.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
