import { enterMatch } from "./seats.js";

/**
 * Calls the server. A failure throws an Error whose message is fit to show.
 * @param {string} path
 * @param {object | FormData} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function request(path, body) {
  const post = { method: "POST", body: body instanceof FormData ? body : JSON.stringify(body) };
  const response = await fetch(path, body ? post : {}).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const reply = await response.json().catch(() => null);
  if (!response.ok) throw new Error(reply?.error?.message ?? `The server answered with status ${response.status}.`);
  return reply;
}

/**
 * Creates a match and goes to its page.
 * @param {{game: "tactics" | "pacman"} & Record<string, unknown>} options the body of POST /api/matches
 */
export async function startMatch(options) {
  enterMatch(options.game, await request("/api/matches", options));
}
