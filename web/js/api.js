/** A connection that has gone silent would otherwise keep a request waiting for minutes. */
const ANSWER_MS = 15_000;
/** An upload, or work for the server's bots, may wait in a queue for ten seconds before it even starts. */
const SLOW_ANSWER_MS = 60_000;

export const UNREACHABLE = "The server cannot be reached.";

/**
 * Calls the server. A failure throws an Error whose message is fit to show, and whose cause is the status, if any.
 * @param {string} path relative to the page, because the site may be under any path
 * @param {object | FormData | Blob} [body] makes it a POST
 * @param {string} [token] a seat's
 * @returns {Promise<any>}
 */
export function request(path, body, token) {
  const isUpload = body instanceof FormData || body instanceof Blob;
  /** @type {RequestInit} */
  const options = {};
  if (token) options.headers = { Authorization: `Bearer ${token}` };
  if (body) {
    options.method = "POST";
    options.body = isUpload ? body : JSON.stringify(body);
  }
  return fetchReply(path, options, isUpload ? SLOW_ANSWER_MS : ANSWER_MS);
}

/**
 * Is like {@link request}, for an answer that costs the server seconds of play or search.
 * @param {string} path
 * @returns {Promise<any>}
 */
export function requestAnalysis(path) {
  return fetchReply(path, {}, SLOW_ANSWER_MS);
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @param {number} limitMs
 * @returns {Promise<any>}
 */
async function fetchReply(path, options, limitMs) {
  const signal = AbortSignal.timeout(limitMs);
  const unreachable = new Error(UNREACHABLE);
  const response = await fetch(path, { ...options, signal }).catch(() => Promise.reject(unreachable));
  const reply = await response.json().catch(() => null);
  if (response.ok && !reply) throw unreachable; // the answer was cut short
  if (response.ok) return reply;
  const cause = response.status;
  throw new Error(reply?.error?.message ?? `The server answered with status ${cause}.`, { cause });
}
