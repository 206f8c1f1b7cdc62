// Before the server kept a player's things, the browser did, with one key for each kind. This moves them over.

/** @import { Things } from "./things.js" */
import { loadPreference } from "../preferences.js";

/** @typedef {{kind: string, id: string, data: unknown}} Found */

/** @param {unknown} id */
const isId = (id) => typeof id === "string" && /^[\w-]{1,64}$/.test(id);

/**
 * These ids are the same each time, so that moving twice adds nothing, and sort before those of anything newer.
 * @param {string} kind
 * @param {unknown[]} [entries]
 */
const numbered = (kind, entries = []) =>
  entries
    .map((data, i) => ({ kind, id: `0-${kind}-${String(i).padStart(5, "0")}`, data }))
    .filter(({ data }) => data && typeof data === "object");

/** @type {Record<string, (text: string) => Found[]>} how to read each key */
const READERS = {
  "maze-draft": (text) => numbered("maze", [JSON.parse(text)]),
  "card-draft"(text) {
    const { cards, decks } = JSON.parse(text);
    return [...numbered("card", cards), ...numbered("deck", decks)];
  },
  seats: (text) =>
    JSON.parse(text)
      .filter((/** @type {any} */ seat) => isId(seat?.id) && [1, 2].includes(seat.seat))
      .map((/** @type {any} */ data) => ({ kind: "seat", id: `${data.id}-${data.seat}`, data })),
  leagues: (text) =>
    JSON.parse(text)
      .filter((/** @type {any} */ league) => isId(league?.id))
      .flatMap((/** @type {any} */ { id, name, token }, /** @type {number} */ i) => [
        { kind: "league", id, data: { name, opened: -i } }, // the newest was first
        ...(token ? [{ kind: "league-key", id, data: token }] : []),
      ]),
  lessons: (text) =>
    text
      .split(" ")
      .filter(isId)
      .map((id) => ({ kind: "lesson", id, data: true })),
};

/**
 * A key is removed only once its things are safe elsewhere. One that is damaged stays as it is.
 * @param {Things} things
 */
export async function moveIn(things) {
  const moved = Object.keys(READERS).filter((key) => {
    const text = loadPreference(key);
    try {
      if (text) for (const found of READERS[key](text)) things.put(found);
      return text !== "";
    } catch {
      return false;
    }
  });
  if (!things.isDurable) await things.sync();
  if (things.isDurable) for (const key of moved) localStorage.removeItem(`gamehall-${key}`);
}
