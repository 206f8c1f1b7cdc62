// The workshop. The page edits cards and decks; the server's own reader judges them after each change.

/** @import { Thing } from "../messages.js" */
/** @import { Move } from "../things/things.js" */
/** @import { Library } from "./library.js" */
/** @import { Judged, State } from "./state.js" */
import { parameter } from "../addresses.js";
import { request, UNREACHABLE } from "../api.js";
import { Checker } from "../checker.js";
import { drawHandout, drawQuestion } from "../dialogs.js";
import { draw, dress, view } from "../dom.js";
import { unpack } from "../packed.js";
import { button, withFiles } from "../parts.js";
import { titleOf } from "../things/kinds.js";
import { CLASH_NOTE, followThings, savingOf, savingView } from "../things/syncing.js";
import { things } from "../things/things.js";
import { cardForm } from "./card-form.js";
import { deckForm } from "./deck-form.js";
import { withFaults } from "./fields.js";
import { gallery } from "./gallery.js";
import { checkFile, fileOf, isAtFault, myLibrary, whyWaiting } from "./library.js";
import { outcome } from "./outcome.js";
import { bringBack, download, newCard, newDeck, open, shareAll } from "./shelf.js";
import { addressOf, myThings, onBench, page, putOnBench, standingOf, steps } from "./state.js";

/**
 * @param {string} text a library, as JSON
 * @returns {Promise<Judged>}
 */
async function judgeLibrary(text) {
  /** @type {Library} */
  const library = JSON.parse(text);
  const file = fileOf(library);
  const checked = await checkFile(file);
  if (!checked.catalogue) throw new Error(checked.problems[0].message);
  const entries = [...checked.cards, ...checked.decks];
  const standings = [...library.cards, ...library.decks].map(({ id }, i) => {
    return /** @type {const} */ ([id, { ...entries[i], waiting: whyWaiting(entries[i], checked, file) }]);
  });
  return { ...checked, standings: new Map(standings) };
}

const checker = new Checker(judgeLibrary, (check) => page.change({ check }));

/** @param {Thing} thing */
function item(thing) {
  const standing = standingOf(thing);
  const mark = standing?.waiting && view("small", {}, isAtFault(standing) ? "has a fault" : "waits");
  const attributes = {
    id: `item-${thing.id}`,
    "aria-pressed": thing === onBench(),
    onclick: () => putOnBench(thing.id),
  };
  return button(attributes, thing.kind === "deck" && "Deck: ", titleOf(thing.kind, thing.data), mark);
}

/** @param {File[]} files */
async function openFiles(files) {
  for (const file of files) await open(file);
}

/** @param {State} state */
function drawWorkshop({ library, builtIn, check, saving, note, deleted }) {
  draw("saving", savingView(saving));
  draw("workshop-note", note);
  if (!builtIn) return;
  const thing = onBench();
  const contents = (/** @type {Thing[]} */ list) => list.map(({ id, data }) => ({ id, data }));
  const wanted = JSON.stringify({ cards: contents(library.cards), decks: contents(library.decks) });
  const hasNothing = myThings().length === 0;
  checker.want(wanted);
  dress("workshop", { class: thing ? "editing" : "browsing", "aria-busy": check.of !== wanted && !check.trouble });
  dress("new-card", { disabled: false, onclick: newCard });
  dress("new-deck", { disabled: false, onclick: newDeck });
  dress("to-gallery", { hidden: !thing, onclick: () => putOnBench("") });
  const undo = () => thing && steps.go(thing, "past");
  dress("undo", { hidden: !thing, disabled: !thing || !steps.canGo(thing, "past"), onclick: undo });
  dress("open-file", { disabled: false, onchange: withFiles((files) => page.attempt("note", () => openFiles(files))) });
  dress("download", { disabled: hasNothing, onclick: download });
  dress("share-set", { disabled: hasNothing, onclick: () => page.attempt("note", shareAll) });
  const gone = deleted && [view("bdi", {}, titleOf(deleted.kind, deleted.data)), " is deleted. "];
  draw("deleted", gone, deleted && button({ id: "bring-back", onclick: bringBack }, "Bring it back"));
  draw("items", thing && myThings().map(item));
  draw("gallery", !thing && gallery(builtIn));
  const form = thing && withFaults(thing.kind === "card" ? cardForm() : deckForm());
  draw("bench", form);
  draw("outcome", thing && outcome(thing));
  drawHandout(page);
  drawQuestion(page);
}

/** @param {Move} [move] */
function takeInThings(move) {
  if (!things.trouble && page.state.note === UNREACHABLE) page.change({ note: "" });
  page.change({ library: myLibrary(), saving: savingOf(things) });
  if (move?.from !== page.state.id) return;
  history.replaceState(null, "", addressOf(move.to));
  page.change({ id: move.to, note: CLASH_NOTE });
}

async function openLink() {
  const link = location.hash;
  if (!link) return;
  // Back must not lead to the link again. Until it has been added, a reload tries it again.
  history.replaceState(null, "", "workshop");
  await open(await unpack(link.slice(1), 1)).catch((error) => {
    history.replaceState(null, "", `workshop${link}`);
    throw error;
  });
}

async function start() {
  const asked = [request("api/cards/schema"), checkFile({ cards: [], decks: [] }), followThings()];
  const [schema, { catalogue }] = await Promise.all(asked).catch((error) => {
    throw new Error(`${error.message} Reload the page to try again.`);
  });
  page.change({ schema, builtIn: catalogue });
  await openLink();
}

page.change({ id: parameter("edit") });
page.show(drawWorkshop);
things.watch(takeInThings);
addEventListener("popstate", () => page.change({ id: parameter("edit"), note: "" }));
addEventListener("hashchange", () => page.attempt("note", openLink));
page.attempt("note", start);
