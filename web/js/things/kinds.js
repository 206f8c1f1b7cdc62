// The kinds of thing that a player keeps, and what each one's data is.
//
//   maze         a draft, as in maze-editor/draft.js
//   card, deck   an entry of a card file
//   seat         a Seat, under its match's id and its number
//   league       {name, opened}, under its id
//   league-key   the owner's token, under the league's id
//   lesson       true, under the id of one that is finished
//   puzzle       true, under the number of one that is solved

/**
 * Reports whether a kind is somebody's work, of which no version may be lost. Of any other, the last to be saved stands.
 * @param {string} kind
 */
export const isMade = (kind) => ["maze", "card", "deck"].includes(kind);

/**
 * @param {string} kind
 * @param {any} data
 * @returns {string}
 */
export const titleOf = (kind, data) => String((kind === "maze" ? data.title : data.name) || `A ${kind} with no name`);

/**
 * Adds to a name, within the 40 characters that one may have.
 * @param {string} name
 * @param {string} ending
 */
export const nameWith = (name, ending) => [...name].slice(0, 40 - ending.length).join("") + ending;

/**
 * Returns what is kept beside the first version, when two tabs or devices have changed one thing.
 * @param {string} kind
 * @param {any} data
 * @param {string} word one that no other copy has
 */
export function otherVersion(kind, data, word) {
  const name = nameWith(titleOf(kind, data), " (other version)");
  return kind === "maze" ? { ...data, title: name } : { ...data, name, id: `${kind}-${word}` };
}
