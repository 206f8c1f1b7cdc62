// A draft is a card file as plain data. It may have faults, which only the server judges.

/**
 * @typedef {Record<string, any>} Entry a card, a deck, or a part of one
 * @typedef {{cards: Entry[], decks: Entry[]}} CardFile
 * @typedef {(string | number)[]} Path the keys that lead to a value
 */

/** Where the draft is kept in the browser. */
export const DRAFT_KEY = "card-draft";

/**
 * Returns the objects in what should be a list of them.
 * @param {unknown} list
 * @returns {Entry[]}
 */
export const entriesOf = (list) => (Array.isArray(list) ? list.filter((item) => item && typeof item === "object") : []);

/**
 * @param {any} data
 * @returns {CardFile}
 */
export const asCardFile = (data) => ({ cards: entriesOf(data?.cards), decks: entriesOf(data?.decks) });

/** @param {CardFile} file */
export const textOf = (file) => JSON.stringify(file, null, 1);

/**
 * Returns the path of what is on each line of a value's text, so that a fault's line finds its field.
 * @param {any} value
 * @param {Path} [path]
 * @returns {Path[]}
 */
export function pathsByLine(value, path = []) {
  const parts = value && typeof value === "object" ? Object.entries(value) : [];
  if (parts.length === 0) return [path];
  return [path, ...parts.flatMap(([key, part]) => pathsByLine(part, [...path, key])), path];
}

/**
 * @param {any} data
 * @param {Path} path
 * @returns {any}
 */
export const valueAt = (data, path) => path.reduce((part, key) => part?.[key], data);

/**
 * Returns a copy with one value changed. Undefined takes it out of its object or list.
 * @param {CardFile} file
 * @param {Path} path
 * @param {unknown} value
 */
export function withValue(file, path, value) {
  const copy = structuredClone(file);
  const parent = valueAt(copy, path.slice(0, -1));
  const key = path[path.length - 1];
  if (value !== undefined) parent[key] = value;
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
  return copy;
}

/**
 * Writes each target that is one tile as its word, as a person would. The server spells them out.
 * @param {CardFile} file
 * @returns {CardFile}
 */
export const withShortTargets = (file) =>
  JSON.parse(JSON.stringify(file), (_, value) => {
    const isOneTile = value?.what === "tile" && value.where === "at" && !value.pick;
    return isOneTile ? (value.of ?? "self") : value;
  });

/**
 * Adds one file to another. Of two entries with one id, the newcomer stays.
 * @param {CardFile} file
 * @param {CardFile} incoming
 * @returns {CardFile}
 */
export function merged(file, incoming) {
  const join = (/** @type {Entry[]} */ old, /** @type {Entry[]} */ added) => [
    ...old.filter(({ id }) => !id || !added.some((entry) => entry.id === id)),
    ...added,
  ];
  return { cards: join(file.cards, incoming.cards), decks: join(file.decks, incoming.decks) };
}

/**
 * Returns an id that another person's draft will not have too.
 * @param {string} kind
 */
export const newId = (kind) => `${kind}-${Math.random().toString(36).slice(2, 7)}`;
