// The leagues that this browser has opened, with the tokens of those that it owns.

import { loadPreference, savePreference } from "../preferences.js";

/** @typedef {{id: string, name: string, token?: string}} Known */

/** @returns {Known[]} newest first */
export function myLeagues() {
  try {
    return JSON.parse(loadPreference("leagues")).filter((/** @type {any} */ entry) => typeof entry?.id === "string");
  } catch {
    return [];
  }
}

/** @param {Known} league */
export function rememberLeague({ id, name, token }) {
  const others = myLeagues().filter((other) => other.id !== id);
  savePreference("leagues", JSON.stringify([{ id, name, token: token || tokenOf(id) }, ...others]));
}

/** @param {string} id */
export const tokenOf = (id) => myLeagues().find((league) => league.id === id)?.token;

/**
 * @param {string} id
 * @param {string} [token] makes it the owner's link
 */
export const leaguePage = (id, token) => `league?id=${encodeURIComponent(id)}${token ? `#owner=${token}` : ""}`;
