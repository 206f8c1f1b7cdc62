import { byId, element } from "../dom.js";

const LONGEST_LOG = 5000;
let refusalTimer = 0;
let scrollRequest = 0;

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
  if (!beingRead) scrollToLastLine();
}

/** Scrolling makes the browser lay out the whole page, so it is done once a frame and not once a line. */
function scrollToLastLine() {
  cancelAnimationFrame(scrollRequest);
  scrollRequest = requestAnimationFrame(() => {
    byId("log").scrollTop = byId("log").scrollHeight;
  });
}

/** @param {{text: string, seat: number, turn?: boolean}[]} lines all that has happened so far */
export function setLog(lines) {
  const log = byId("log");
  log.replaceChildren(
    ...lines.map(({ text, seat, turn }) =>
      element("p", { "data-seat": String(seat), class: turn ? "turn-start" : "" }, text),
    ),
  );
  scrollToLastLine();
}

/** Makes a heading of the last line, which the server sends just ahead of a new turn. */
export function markTurnInLog() {
  byId("log").lastElementChild?.classList.add("turn-start");
}

/** @param {string} reason the server's, if it gave one */
export function showConnectionLost(reason) {
  byId("connection").textContent = `Connection lost${reason ? `: ${reason}` : ""}. Reconnecting…`;
}

export function hideConnectionLost() {
  byId("connection").textContent = "";
}
