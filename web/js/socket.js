/** @import { Game } from "./seats.js" */
import { currentMatch, currentReplay, replaySeat } from "./addresses.js";
import { tokenFor } from "./seats.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** The server closes with these codes, and a reason, when trying again cannot help, and when it may later. */
const CLOSED_FOR_GOOD = 4000;
const TRY_LATER = 1013;

// A connection can die without closing. So when the server has been quiet, the page pings it.

/** How long the server may be quiet. A game of Pac-Man cannot wait, and a player of cards can. */
/** @type {Record<string, number>} */
const QUIET_MS = { pacman: 700, tactics: 9000 };
/** How long it may be quiet after it was sent something. */
const QUIET_AFTER_SENDING_MS = 700;
/** How long a ping may go unanswered before the player is told. */
const ANSWER_MS = 1600;
/** How much longer the old connection gets, as it may only be slow. */
const GRACE_MS = 2500;
/** How long a new connection may take to say something: at first, and at most. */
const FIRST_OPENING_MS = 4000;
const LONGEST_OPENING_MS = 12_000;

/**
 * @template Message
 * @typedef {object} Listener
 * @property {(message: Message) => void} message
 * @property {(reason: string) => void} lost it dropped or went silent, and is being made again; the server may say why
 * @property {() => void} back the server has been heard again
 * @property {(reason: string) => void} refused it will not be made again
 */

/**
 * Returns the socket's address for what the page's own address shows.
 * @param {Game} game
 */
function addressOf(game) {
  const url = new URL(game === "tactics" ? "gamews" : "pacmanws", location.href.replace(/^http/, "ws"));
  url.searchParams.set("client", "own");
  if (currentReplay()) {
    url.searchParams.set("replay", currentReplay());
    if (game === "tactics") url.searchParams.set("seat", String(replaySeat()));
  } else {
    url.searchParams.set("match", currentMatch());
  }
  return url;
}

/**
 * Returns the subprotocols that carry this tab's token. In the address it would end up in a proxy's log.
 * @param {Game} game
 */
function protocolsOf(game) {
  const token = currentReplay() ? "" : tokenFor(game, currentMatch());
  return token ? ["gamehall", `token.${token}`] : [];
}

/**
 * The socket of this page's match or replay. It notices silence, and reconnects by itself.
 * @template {{messagetype: string}} [Message=any]
 */
export class MatchSocket {
  /** Whether the server has been heard lately. */
  connected = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #openingMs = FIRST_OPENING_MS;
  /** The one timer, for whichever of the steps below is next if the server says nothing. */
  #timer = 0;
  #awaitingAnswer = false;
  #game;
  #listener;

  /**
   * @param {Game} game
   * @param {Listener<Message>} listener
   */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
    this.reopen();
  }

  /** Connects afresh. Any more messages of the old connection are ignored. */
  reopen() {
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = new WebSocket(addressOf(this.#game), protocolsOf(this.#game));
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#closed(event);
    this.#after(this.#openingMs, () => {
      this.#openingMs = Math.min(this.#openingMs * 1.5, LONGEST_OPENING_MS);
      this.#lose("");
      this.reopen();
    });
  }

  /**
   * Sends a message, or drops it while the connection is closed.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.connected || this.#awaitingAnswer) return;
    this.#awaitingAnswer = true;
    if (QUIET_AFTER_SENDING_MS < QUIET_MS[this.#game]) this.#after(QUIET_AFTER_SENDING_MS, () => this.#ping());
  }

  /**
   * @param {number} ms
   * @param {() => void} step
   */
  #after(ms, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, ms);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#retryMs = FIRST_RETRY_MS;
    this.#awaitingAnswer = false;
    this.#after(QUIET_MS[this.#game], () => this.#ping());
    if (!this.connected) {
      this.connected = true;
      this.#listener.back();
    }
    if (message.messagetype !== "pong") this.#listener.message(message);
  }

  #ping() {
    this.#awaitingAnswer = true;
    this.send({ messagetype: "ping" });
    this.#after(ANSWER_MS, () => {
      this.#lose("");
      this.#after(GRACE_MS, () => this.reopen());
    });
  }

  /** @param {string} reason */
  #lose(reason) {
    this.connected = false;
    this.#listener.lost(reason);
  }

  /** @param {CloseEvent} event */
  #closed({ code, reason }) {
    if (code === CLOSED_FOR_GOOD) {
      clearTimeout(this.#timer);
      this.connected = false;
      this.#listener.refused(reason);
      return;
    }
    this.#lose(code === TRY_LATER ? reason : "");
    // The wait is partly random, so that the pages do not all reach a restarted server at once.
    this.#after(this.#retryMs * (0.5 + Math.random()), () => this.reopen());
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }
}
