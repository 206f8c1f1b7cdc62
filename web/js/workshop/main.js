// The workshop. The page edits a card file; the server's own reader judges it after each change.

/** @import { Catalogue } from "../tactics/deck-picker.js" */
/** @import { Card } from "../tactics/types.js" */
/** @import { Bench } from "./fields.js" */
/** @import { CardFile, Entry } from "./file.js" */
import { request } from "../api.js";
import { byId, element } from "../dom.js";
import { pack, unpack } from "../packed.js";
import { linkToCopy, publicAddress } from "../share.js";
import { largeCard, namedCards, termList, termsOf } from "../tactics/card-face.js";
import { Undoable } from "../undo.js";
import { cardForm, namesOf } from "./card-form.js";
import { deckForm, manaCurve } from "./deck-form.js";
import { showFaults } from "./faults.js";
import { button } from "./fields.js";
import { asCardFile, DRAFT_KEY, merged, newId, textOf, valueAt, withShortTargets, withValue } from "./file.js";
import { tryCard, tryDeck } from "./trying.js";
import { clearVerdict, judgeCard, judgeDeck } from "./verdict.js";

/** While someone types, the server is asked this often. */
const CHECK_EVERY_MS = 250;

/** @param {string} text */
function say(text) {
  byId("workshop-note").textContent = text;
}

/** @param {Blob | CardFile} file */
const asBody = (file) => (file instanceof Blob ? file : new Blob([textOf(file)]));

/** @param {Blob | CardFile} file */
const check = (file) => request("api/drafts/tactics", asBody(file));

/** @param {CardFile} file */
const store = async (file) => (await request("api/cards", asBody(file))).id;

const [schema, { catalogue: builtIn }] = await Promise.all([request("api/cards/schema"), check(asCardFile({}))]).catch(
  (error) => {
    say(`${error.message} Reload the page to try again.`);
    throw error;
  },
);
/** @type {Catalogue} */
let catalogue = builtIn;
/** @type {Undoable<CardFile>} */
const draft = new Undoable(DRAFT_KEY, asCardFile, refresh);
/** @type {["cards" | "decks", number]} the path of what is being edited */
let editing = [draft.now.cards.length > 0 ? "cards" : "decks", 0];
/** The path of the field being typed in, while the form must be left as it is. */
let typingIn = "";
let checking = false;

/** @returns {Entry | undefined} */
const edited = () => valueAt(draft.now, editing);
const editsCard = () => editing[0] === "cards";

/** @type {Bench} */
const bench = {
  schema,
  builtIn,
  file: () => draft.now,
  catalogue: () => catalogue,
  set(path, value, typing = false) {
    const sameStep = typing && typingIn === path.join(".");
    typingIn = typing ? path.join(".") : "";
    draft.change(withValue(draft.now, path, value), sameStep);
  },
};

/**
 * Builds an element's contents again, keeping the focus and how far its lists have scrolled.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function rebuild(parent, children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  const scrolled = [...parent.querySelectorAll(".card-list")].map((list) => list.scrollTop);
  parent.replaceChildren(...children);
  for (const [i, list] of parent.querySelectorAll(".card-list").entries()) list.scrollTop = scrolled[i] ?? 0;
  if (focused) (document.getElementById(focused) ?? parent.querySelector("button"))?.focus({ preventScroll: true });
}

/** @param {typeof editing} path */
function edit(path) {
  editing = path;
  typingIn = "";
  refresh();
}

function showItems() {
  const buttons = /** @type {const} */ (["cards", "decks"]).flatMap((kind) =>
    draft.now[kind].map((entry, i) => {
      const text = `${kind === "decks" ? "Deck: " : ""}${entry.name ?? "No name"}`;
      const built = button(`item-${kind}-${i}`, text, () => edit([kind, i]));
      built.ariaPressed = String(entry === edited());
      return built;
    }),
  );
  rebuild(byId("items"), buttons);
}

function showForm() {
  const form = edited() && (editsCard() ? cardForm : deckForm)(bench, editing);
  if (form) rebuild(byId("bench"), [form]);
  else if (byId("bench").querySelector("fieldset")) byId("bench").replaceChildren();
}

/**
 * Returns what is being edited, as the server last read it.
 * @template {{id: string, name: string}} T
 * @param {T[]} listed
 */
const asRead = (listed) =>
  listed.find(({ id }) => id === edited()?.id) ?? listed.findLast(({ name }) => name === edited()?.name);

/**
 * @param {string} id
 * @param {[string, string][]} choices
 */
function fillSelect(id, choices) {
  const select = byId(id, HTMLSelectElement);
  const before = select.value;
  select.replaceChildren(...choices.map(([value, text]) => element("option", { value }, text)));
  if (choices.some(([value]) => value === before)) select.value = before;
  return select.value;
}

function showSwap() {
  const chosen = fillSelect(
    "swap-deck",
    catalogue.decks.map(({ id, name }) => [id, name]),
  );
  const ids = catalogue.decks.find(({ id }) => id === chosen)?.cards ?? [];
  fillSelect("swap-card", namesOf(catalogue.cards.filter(({ id }) => ids.includes(id))));
}

/** @param {Card} card */
const aboutCard = (card) => [
  largeCard(card),
  namedCards(card, catalogue.cards),
  termList(termsOf(card, catalogue.glossary)),
];

function showPreview() {
  const card = editsCard() ? asRead(catalogue.cards) : undefined;
  byId("outcome").hidden = !edited();
  byId("swap").hidden = !card || card.kind === "avatar";
  byId("judge").hidden = card?.kind === "avatar";
  byId("share-deck").hidden = editsCard();
  if (editsCard()) byId("preview").replaceChildren(...(card ? aboutCard(card) : []));
  else byId("preview").replaceChildren(manaCurve(edited() ?? {}, catalogue.cards));
  showSwap();
}

/** Asks about the draft until the answer is about the one on show. */
async function keepChecking() {
  if (checking) return;
  checking = true;
  byId("bench").ariaBusy = "true";
  try {
    for (let asked; asked !== draft.now; ) {
      if (asked) await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY_MS));
      asked = draft.now;
      const answer = await check(asked);
      const hasOtherCards = answer.catalogue && answer.catalogue.cards.length !== catalogue.cards.length;
      catalogue = answer.catalogue ?? catalogue;
      if (hasOtherCards && !editsCard() && !typingIn) showForm();
      showPreview();
      const others = showFaults(answer.problems, asked);
      if (others.length > 0) say(others.join("\n"));
    }
  } catch (error) {
    say(`${/** @type {Error} */ (error).message} Your work is kept in this browser.`);
  }
  checking = false;
  byId("bench").ariaBusy = "false";
}

function refresh() {
  say("");
  clearVerdict();
  showItems();
  if (!typingIn) showForm();
  showPreview();
  byId("undo", HTMLButtonElement).disabled = !draft.canUndo;
  keepChecking();
}

/**
 * @param {"cards" | "decks"} kind
 * @param {Entry} entry
 */
function add(kind, entry) {
  editing = [kind, draft.now[kind].length];
  bench.set([kind], [...draft.now[kind], entry]);
  byId([...editing, "name"].join("."), HTMLInputElement).select();
}

/** @param {Blob} blob a card file, which joins the draft even if it has faults */
async function open(blob) {
  const { file, problems } = await check(blob);
  const written = file ?? (await new Response(blob).json().catch(() => undefined));
  const incoming = withShortTargets(asCardFile(written));
  const count = incoming.cards.length + incoming.decks.length;
  const lines = problems.map((/** @type {any} */ { line, message }) => `Line ${line}: ${message}`);
  if (count === 0) throw new Error(lines.join("\n") || "That has no cards or decks in it.");
  const next = merged(draft.now, incoming);
  const replaced = draft.now.cards.length + draft.now.decks.length + count - next.cards.length - next.decks.length;
  draft.change(next);
  edit(incoming.decks.length > 0 ? ["decks", next.decks.length - 1] : ["cards", next.cards.length - 1]);
  const ofReplaced = replaced > 0 ? [`It replaced ${replaced} of yours with the same id. Undo brings them back.`] : [];
  say([...ofReplaced, ...(file ? lines : [])].join("\n"));
}

/** @param {CardFile} file */
async function share(file) {
  const label = "This link holds the cards themselves. On any gamehall, it adds them to the workshop.";
  byId("share-link").replaceChildren(
    linkToCopy("cards-link", label, await publicAddress(`workshop#${await pack(file)}`)),
  );
  byId("share-dialog", HTMLDialogElement).showModal();
}

/** Returns the deck being edited, with only those of the draft's cards that it needs. */
function deckAlone() {
  const deck = edited() ?? {};
  const needed = new Set([deck.avatar ?? "avatar", deck.cards].flat());
  // A set's loop also visits what is added during it.
  for (const id of needed)
    for (const named of catalogue.cards.find((card) => card.id === id)?.summons ?? []) needed.add(named);
  return { cards: draft.now.cards.filter(({ id }) => !id || needed.has(id)), decks: [deck] };
}

/** Stores what the thing being edited needs. Other decks come too, unless one of them has a fault. */
async function storeEdited() {
  const whole = await check(draft.now);
  const file = whole.file ? draft.now : { cards: draft.now.cards, decks: editsCard() ? [] : [edited() ?? {}] };
  const read = whole.file ? whole : await check(file);
  if (!read.file) throw new Error("Mend the marked faults first.");
  /** @type {Catalogue} */
  const stored = read.catalogue;
  // The clean file has the draft's entries in order, each with its id.
  const { id } = whole.file || editsCard() ? valueAt(read.file, editing) : read.file.decks[0];
  return { cards: await store(file), id, decks: stored.decks, card: stored.cards.find((card) => card.id === id) };
}

/** @type {Record<string, () => unknown>} */
const buttons = {
  "new-card": () =>
    add("cards", { id: newId("card"), name: "My card", kind: "creature", cost: 2, attack: 2, health: 3 }),
  "new-deck": () => add("decks", { id: newId("deck"), name: "My deck", cards: [] }),
  remove: () => bench.set(editing, undefined),
  undo() {
    typingIn = "";
    draft.undo();
  },
  download() {
    const href = URL.createObjectURL(new Blob([JSON.stringify(draft.now, null, 2)], { type: "application/json" }));
    element("a", { href, download: "cards.json" }).click();
  },
  "share-set": () => share(draft.now),
  "share-deck": () => share(deckAlone()),
  async try() {
    const { cards, id, card } = await storeEdited();
    await (editsCard() && card ? tryCard(cards, card) : tryDeck(cards, id));
  },
  async judge() {
    const { cards, id, decks, card } = await storeEdited();
    const [deck, replacing] = ["swap-deck", "swap-card"].map((select) => byId(select, HTMLSelectElement).value);
    if (editsCard()) await judgeCard({ cards, card: id, deck, replacing }, card?.cost ?? 0);
    else
      await judgeDeck(
        cards,
        id,
        decks.filter((other) => other.id !== id),
      );
  },
};

/** @param {() => unknown} task */
async function attempt(task) {
  try {
    await task();
  } catch (error) {
    clearVerdict();
    say(/** @type {Error} */ (error).message);
    byId("workshop-note").scrollIntoView({ block: "nearest" });
  }
}

async function openLink() {
  const letters = location.hash.slice(1);
  if (!letters) return;
  // Otherwise a reload would undo any edits of the linked cards.
  history.replaceState(null, "", "workshop");
  await open(await unpack(letters, 1));
}

for (const [id, task] of Object.entries(buttons)) {
  byId(id).addEventListener("click", () => attempt(task));
  byId(id).removeAttribute("disabled");
}
byId("swap-deck").addEventListener("change", showSwap);
const picker = byId("open-file", HTMLInputElement);
picker.addEventListener("change", async () => {
  for (const file of picker.files ?? []) await attempt(() => open(file));
  picker.value = "";
});
addEventListener("hashchange", () => attempt(openLink));
refresh();
attempt(openLink);
