// Adding to the player's cards and decks, deleting from them, and handing them on.

/** @import { Thing } from "../messages.js" */
/** @import { CardFile, Entry } from "./file.js" */
import { build, byId, view } from "../dom.js";
import { pack } from "../packed.js";
import { counted } from "../parts.js";
import { linkToCopy, publicAddress } from "../share.js";
import { nameWith, titleOf } from "../things/kinds.js";
import { things } from "../things/things.js";
import { additions, editable } from "./adding.js";
import { idAt } from "./fields.js";
import { MOST_ENTRIES, newId, withShortTargets } from "./file.js";
import { checkFile, fileOf, neededBy } from "./library.js";
import { page, putOnBench, usersOf } from "./state.js";

/**
 * Keeps some new cards and decks, all or none, and returns the id of the last.
 * @param {Partial<CardFile>} file
 */
function keep({ cards = [], decks = [] }) {
  const { library } = page.state;
  if (Math.max(library.cards.length + cards.length, library.decks.length + decks.length) > MOST_ENTRIES) {
    throw new Error(`That would be over the limit of ${MOST_ENTRIES} cards, and as many decks.`);
  }
  return [...cards.map((card) => things.add("card", card)), ...decks.map((deck) => things.add("deck", deck))].at(-1);
}

/**
 * @param {string} kind
 * @param {Entry} entry
 */
const begin = (kind, entry) =>
  page.attempt("note", async () => {
    await putOnBench(keep({ [`${kind}s`]: [{ ...entry, id: newId(kind) }] }) ?? "");
    byId(idAt(["name"]), HTMLInputElement).select();
  });

export const newCard = () => begin("card", { name: "My card", kind: "creature", cost: 2, attack: 2, health: 3 });

export const newDeck = () => begin("deck", { name: "My deck", cards: [] });

/**
 * @param {string} kind
 * @param {Entry} entry the player's own, or one of the catalogue
 */
export const copy = (kind, entry) => begin(kind, { ...entry, name: nameWith(titleOf(kind, entry), " (copy)") });

/** @param {Entry} listed a built-in card, as the catalogue has it */
export function copyBuiltIn({ text, image, summons, ...card }) {
  return copy("card", withShortTargets({ ...card, art: card.art ?? card.id }));
}

/** @param {Thing} thing */
export function askToDelete(thing) {
  const remove = async () => {
    things.delete(thing);
    await putOnBench("");
    page.change({ deleted: thing });
  };
  const users = usersOf(thing);
  if (users.length === 0) return remove();
  const names = users.map(({ kind, data }) => titleOf(kind, data)).join(", ");
  const text = `${titleOf("card", thing.data)} is used by ${names}. Delete it anyway? You can bring it back for 30 days.`;
  return page.change({ question: { text, yes: "Delete it", act: remove } });
}

export function bringBack() {
  const { deleted } = page.state;
  if (!deleted) return;
  things.bringBack(deleted);
  putOnBench(deleted.id);
}

/**
 * Returns the ids of the built-in cards that the player's own cards and decks use, of those that some others would replace.
 * @param {Entry[]} standIns
 * @param {CardFile} own
 */
async function inUse(standIns, own) {
  if (standIns.length === 0) return [];
  const ids = standIns.map(({ id }) => ({ id }));
  const { cards, decks } = await checkFile({ cards: [...own.cards, ...ids], decks: own.decks });
  const needed = [...cards, ...decks].flatMap(({ needs }) => needs);
  return ids.filter((_, i) => needed.includes(own.cards.length + i));
}

/** @param {Blob} blob a card file, which is added even if it has faults */
export async function open(blob) {
  const checked = await checkFile(blob);
  const incoming = editable(checked);
  const lines = checked.problems.map(({ line, message }) => `Line ${line}: ${message}`);
  if (incoming.cards.length + incoming.decks.length === 0) {
    throw new Error(lines.join("\n") || "That has no cards or decks in it.");
  }
  await things.sync(); // what was made in another tab must not be taken for missing
  const own = fileOf(page.state.library);
  const taken = editable(await checkFile(own));
  const isBuiltIn = (/** @type {Entry} */ { id }) => page.state.builtIn?.cards.some((card) => card.id === id);
  taken.cards.push(...(await inUse(incoming.cards.filter(isBuiltIn), own)));
  const { cards, decks } = additions(incoming, taken);
  const last = keep({ cards, decks });
  const added = [cards.length > 0 && counted(cards.length, "card"), decks.length > 0 && counted(decks.length, "deck")];
  const notes = [
    last ? `Added ${added.filter(Boolean).join(" and ")}.` : "You have all of that already.",
    ...cards.filter(isBuiltIn).map(({ name }) => `In your decks, ${name} stands in for the built-in card with its id.`),
    ...(checked.problems.every(({ warning }) => warning) ? lines : ["Some of it has faults, which are marked."]),
  ];
  if (last) await putOnBench(last);
  page.change({ note: notes.join("\n") });
}

export function download() {
  const text = JSON.stringify(fileOf(page.state.library), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  build(view("a", { href, download: "cards.json" })).click();
}

/** @param {CardFile} file */
async function share(file) {
  const label = "This link holds the cards themselves. On any gamehall, it adds them to the workshop.";
  const contents = linkToCopy("cards-link", label, await publicAddress(`workshop#${await pack(file)}`));
  page.change({ handout: { title: "Share", contents } });
}

export const shareAll = () => share(fileOf(page.state.library));

/** @param {Thing} thing which is shared with only those of the player's cards that it needs */
export async function shareOne(thing) {
  const { library } = page.state;
  const checked = await checkFile(fileOf(library));
  const list = thing.kind === "card" ? "cards" : "decks";
  const needed = neededBy(checked[list][library[list].findIndex(({ id }) => id === thing.id)], checked);
  const cards = library.cards.filter(({ id }, place) => needed.includes(place) || id === thing.id);
  await share(fileOf({ cards, decks: list === "decks" ? [thing] : [] }));
}
