import { byId, element } from "../dom.js";

const LONGEST_LOG = 300;
let refusalTimer = 0;

/**
 * Says why a click did nothing.
 * @param {string} text
 */
export function showRefusal(text, seconds = 2) {
  hideRefusal();
  byId("refusal").append(element("span", {}, text));
  refusalTimer = setTimeout(hideRefusal, Math.max(seconds * 1000, text.length * 60));
}

export function hideRefusal() {
  clearTimeout(refusalTimer);
  byId("refusal").replaceChildren();
}

/**
 * @param {string} text
 * @param {number} seat whom it is about
 */
export function addLogLine(text, seat) {
  const log = byId("log");
  const beingRead = log.matches(":hover, :focus") && log.scrollHeight - log.scrollTop - log.clientHeight > 60;
  log.append(element("p", { "data-seat": String(seat) }, text));
  if (log.childElementCount > LONGEST_LOG) log.firstElementChild?.remove();
  if (!beingRead) log.scrollTop = log.scrollHeight;
}

export function clearLog() {
  byId("log").replaceChildren();
}

/** Makes a heading of the last line, which the server sends just ahead of a new turn. */
export function markTurnInLog() {
  byId("log").lastElementChild?.classList.add("turn-start");
}

export function toggleLog() {
  const open = document.body.classList.toggle("log-open");
  byId("toggle-log").ariaExpanded = String(open);
  byId("log").scrollTop = byId("log").scrollHeight;
}

/** @param {boolean} connected */
export function showConnection(connected) {
  byId("connection").textContent = connected ? "" : "Connection lost. Reconnecting…";
}
