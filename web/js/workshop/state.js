// The workshop's state, and the changes that are made to the card or deck on the bench.

/** @import { Check } from "../checker.js" */
/** @import { Handout, Question } from "../dialogs.js" */
/** @import { DraftEntry, Thing } from "../messages.js" */
/** @import { Catalogue } from "../tactics/types.js" */
/** @import { Saving } from "../things/syncing.js" */
/** @import { Path } from "./file.js" */
/** @import { Checked, Library } from "./library.js" */
/** @import { Verdict } from "./verdict.js" */
import { Page } from "../page.js";
import { History } from "../things/history.js";
import { things } from "../things/things.js";
import { valueAt, withValueAt } from "./file.js";

/** @typedef {Checked & {standings: Map<string, DraftEntry & {waiting: string}>}} Judged the standings are by thing */

/**
 * @typedef {object} State
 * @property {Library} library
 * @property {string} id of the thing on the bench; with none, the gallery shows
 * @property {Check<Judged>} check
 * @property {Catalogue} [builtIn]
 * @property {any} [schema] the card file's, for the words that each key may take
 * @property {{words: string, kind: string, cost: string}} filter what the lists of cards are narrowed to
 * @property {{deck: string, card: string}} swap where a card is to be judged
 * @property {Verdict} [verdict]
 * @property {string} note
 * @property {Thing} [deleted] the thing that was deleted last
 * @property {Saving} [saving]
 * @property {Handout} [handout]
 * @property {Question} [question]
 */

export const NO_FILTER = { words: "", kind: "", cost: "" };

export const page = new Page(
  /** @type {State} */ ({
    library: { cards: [], decks: [] },
    id: "",
    check: {},
    filter: NO_FILTER,
    swap: { deck: "", card: "" },
    note: "",
  }),
);

export const steps = new History(things);

export const myThings = () => [...page.state.library.decks, ...page.state.library.cards];

export const onBench = () => myThings().find(({ id }) => id === page.state.id);

/** Returns every card that can be played, as the server last read them. The page draws nothing before it has one. */
export const catalogue = () => /** @type {Catalogue} */ (page.state.check.answer?.catalogue ?? page.state.builtIn);

/** @param {Thing} [thing] */
export const standingOf = (thing) => page.state.check.answer?.standings.get(thing?.id ?? "");

/**
 * Returns one of the player's cards as it would be played, if it can be.
 * @param {Thing} [thing]
 */
export function cardOf(thing) {
  const standing = standingOf(thing);
  return thing?.kind === "card" && standing?.ready ? catalogue().cards.find(({ id }) => id === standing.id) : undefined;
}

/**
 * Returns a part of what is on the bench, as it is now.
 * @param {Path} path
 */
export const read = (path) => valueAt(onBench()?.data, path);

/**
 * @param {Path} path
 * @param {unknown} value undefined takes it out
 * @param {boolean} [typing] has one undo take back all that is typed in a field
 */
export function write(path, value, typing = false) {
  const thing = onBench();
  if (!thing) return;
  steps.change(thing, withValueAt(thing.data, path, value), typing ? path.join(".") : undefined);
  page.change({ note: "" });
}

/** @param {string} id */
export const addressOf = (id) => (id ? `workshop?edit=${id}` : "workshop");

/** @param {string} id a thing's, or "" for the gallery */
export async function putOnBench(id) {
  history.pushState(null, "", addressOf(id));
  const changesView = !id || !onBench();
  await page.change({ id, note: "", deleted: undefined, filter: NO_FILTER });
  if (changesView) scrollTo(0, 0);
}

/**
 * Returns the player's other cards and decks that name a card.
 * @param {Thing} [thing]
 */
export function usersOf(thing) {
  const place = page.state.library.cards.findIndex(({ id }) => id === thing?.id);
  return myThings().filter((other) => other.id !== thing?.id && standingOf(other)?.needs.includes(place));
}
