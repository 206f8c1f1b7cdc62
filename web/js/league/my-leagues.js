// The leagues that the player has opened, with the tokens of those that they own.

import { things } from "../things/things.js";

/** @typedef {{id: string, name: string, token?: string}} Known */

/**
 * @param {string} id
 * @returns {string | undefined}
 */
export const tokenOf = (id) => things.find({ kind: "league-key", id })?.data ?? undefined;

/** @returns {Known[]} the last to be opened first */
export const myLeagues = () =>
  things
    .list("league")
    .sort((a, b) => b.data.opened - a.data.opened)
    .map(({ id, data }) => ({ id, name: data.name, token: tokenOf(id) }));

/**
 * The token is a thing of its own, so that a device which has not heard of it yet cannot write over it.
 * @param {Known} league
 */
export function rememberLeague({ id, name, token }) {
  things.put({ kind: "league", id, data: { name, opened: Date.now() } });
  if (token) things.put({ kind: "league-key", id, data: token });
}

/**
 * @param {string} id
 * @param {string} [token] makes it the owner's link
 */
export const leaguePage = (id, token) => `league?id=${encodeURIComponent(id)}${token ? `#owner=${token}` : ""}`;
