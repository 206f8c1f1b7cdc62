// What the table says in words: refusals, the state of the connection, and the log.

import { byId, draw, view } from "../dom.js";
import { match, page } from "./match.js";

let refusalTimer = 0;

/**
 * Says why a click did nothing.
 * @param {string} text
 */
export function showRefusal(text, seconds = 2) {
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(hideRefusal, Math.max(seconds * 1000, text.length * 60));
  // The number makes a new element of the same words, which is shown and spoken afresh.
  page.change({ refusal: { text, number: refusalTimer } });
}

export function hideRefusal() {
  page.change({ refusal: undefined });
}

/** @type {unknown} the log that is on show. It may be long, so it is drawn only when it has changed. */
let drawnLog;

/** @param {HTMLElement} log */
const isBeingRead = (log) => log.matches(":hover, :focus") && log.scrollHeight - log.scrollTop - log.clientHeight > 60;

/** Keeps the newest lines in sight when the log loses room, as it does to a hint. */
export function keepLogAtItsEnd() {
  const log = byId("log");
  new ResizeObserver(() => isBeingRead(log) || log.scrollTo(0, log.scrollHeight)).observe(log);
}

function drawLog() {
  if (match().log === drawnLog) return;
  drawnLog = match().log;
  const log = byId("log");
  const beingRead = isBeingRead(log);
  draw(
    log,
    match().log.map(({ text, seat, turn }) => view("p", { "data-seat": seat, class: [turn && "turn-start"] }, text)),
  );
  // Scrolling makes the browser lay out the whole page, so it waits for the next frame.
  if (!beingRead) requestAnimationFrame(() => log.scrollTo(0, log.scrollHeight));
}

export function drawNotices() {
  const { refusal, connection } = match();
  draw("refusal", refusal && view("span", { key: refusal.number }, refusal.text));
  draw("connection", connection);
  drawLog();
}
