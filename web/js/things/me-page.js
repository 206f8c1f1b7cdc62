// The player's own page: what the server keeps for them, another device, what was deleted, and leaving.

/** @import { Handout, Question } from "../dialogs.js" */
/** @import { Thing } from "../messages.js" */
/** @import { Saving } from "./syncing.js" */
import { request } from "../api.js";
import { drawHandout, drawQuestion } from "../dialogs.js";
import { build, draw, dress, view } from "../dom.js";
import { Page } from "../page.js";
import { button, capitalised, counted, shortTime, withTick, withValue } from "../parts.js";
import { linkToCopy } from "../share.js";
import { fitIn } from "../workshop/library.js";
import { isMade, titleOf } from "./kinds.js";
import { nameOf } from "./outbox.js";
import { followThings, savingOf, savingView } from "./syncing.js";
import { things } from "./things.js";

const page = new Page({
  all: /** @type {Thing[]} */ ([]),
  saving: /** @type {Saving | undefined} */ (undefined),
  /** A link to somebody's things, which the player has opened or pasted, and has yet to accept. */
  link: "",
  bring: true,
  handout: /** @type {Handout | undefined} */ (undefined),
  question: /** @type {Question | undefined} */ (undefined),
  note: "",
});

/** @param {() => unknown} task */
const doing = (task) => () => page.attempt("note", task);

/** Sends all that is waiting, or fails, as what comes next would leave it behind. */
async function sendEverything() {
  await things.sync();
  if (things.hasUnsent) throw new Error(`Some changes are not saved yet. ${things.trouble}`);
}

async function showLink() {
  const { link } = await request("api/me/link", {});
  const label =
    "Open this on the other device. Whoever has it can read and change all that is yours, so keep it to yourself.";
  page.change({ handout: { title: "Your link", contents: linkToCopy("my-link", label, link) } });
}

async function signIn() {
  const key = page.state.link.trim().split("#key=")[1];
  if (!key) throw new Error("That is not one of these links. It ends with #key= and 26 letters and digits.");
  await sendEverything();
  const here = new Set(things.all().map(nameOf));
  await request("api/me/sign-in", { key, bring: page.state.bring });
  things.wasSignedOut = false;
  await things.sync();
  fitIn((thing) => here.has(nameOf(thing)));
  page.change({ link: "", note: "This device now has your things." });
}

async function download() {
  await sendEverything();
  build(view("a", { href: "api/me/gamehall.zip", download: "gamehall.zip" })).click();
}

/**
 * Leaves nothing of the player's in this browser, not even their name.
 * @param {string} route
 * @param {string} note
 */
async function leave(route, note) {
  await request(route, {});
  things.dropUnsent();
  try {
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage)) if (key.startsWith("gamehall-")) storage.removeItem(key);
    }
  } catch {
    window.name = ""; // where storage is blocked, this tab's seats are there
  }
  things.player = ""; // so that the page does not take it for another device's doing
  await things.sync();
  page.change({ note });
}

async function signOut() {
  await sendEverything();
  await leave(
    "api/me/sign-out",
    "You are signed out. Close any other tabs of this site, as each holds its own match's seat.",
  );
}

async function signOutOthers() {
  await request("api/me/sign-out-others", {});
  page.change({ note: "Only this device has your things now, and no earlier link opens them." });
}

const deleteAll = () => leave("api/me/delete", "It is all deleted.");

/**
 * @param {string} text
 * @param {string} yes
 * @param {() => unknown} task
 */
const asking = (text, yes, task) => () => page.change({ question: { text, yes, act: doing(task) } });

/** @type {[kind: string, one: string, many?: string][]} */
const COUNTED = [
  ["maze", "maze"],
  ["card", "card"],
  ["deck", "deck"],
  ["seat", "seat in a match", "seats in matches"],
  ["league", "league"],
  ["lesson", "finished lesson"],
  ["puzzle", "solved puzzle"],
];

/** @param {Thing} thing */
function deletedEntry(thing) {
  const { kind, id, data, deleted = 0 } = thing;
  const title = isMade(kind) ? titleOf(kind, data) : `A seat in a match of ${capitalised(String(data.game))}`;
  const forGood = asking(`Delete ${title} for good?`, "Delete for good", () => things.deleteForGood(thing));
  return view(
    "li",
    { key: `${kind} ${id}` },
    view("p", {}, view("bdi", {}, title), view("small", {}, `${capitalised(kind)}, deleted ${shortTime(deleted)}`)),
    view(
      "div",
      { class: "actions" },
      button({ class: "bring-back", onclick: () => things.bringBack(thing) }, "Bring back"),
      button({ class: "for-good", onclick: forGood }, "Delete for good"),
    ),
  );
}

function drawMe() {
  const { all, saving, link, bring, note } = page.state;
  const counts = COUNTED.flatMap(([kind, one, many]) => {
    const count = all.filter((thing) => thing.kind === kind && !thing.deleted).length;
    return count > 0 ? [counted(count, one, many)] : [];
  });
  const deleted = all.filter((thing) => thing.deleted).sort((a, b) => (b.deleted ?? 0) - (a.deleted ?? 0));
  const room = `That takes ${Math.ceil(things.size / 1024)} KiB of your ${things.quota >> 20} MiB.`;
  const disabled = !things.player;
  dress("me-note", { hidden: !note });
  draw("me-note", note);
  draw("saving", savingView(saving));
  draw("kept", things.loaded && (counts.length > 0 ? `${counts.join(", ")}. ${room}` : "Nothing yet."));
  dress("download-all", { disabled, onclick: doing(download) });
  dress("get-link", { disabled, onclick: doing(showLink) });
  dress("link", { value: link, oninput: withValue((link) => page.change({ link })) });
  dress("accept", { hidden: !link });
  dress("bring-field", { hidden: all.length === 0 });
  dress("bring", { checked: bring, onchange: withTick((bring) => page.change({ bring })) });
  dress("sign-in", { onclick: doing(signIn) });
  draw("deleted-things", deleted.map(deletedEntry));
  dress("nothing-deleted", { hidden: deleted.length > 0 });
  const lastChance = "Sign out of this browser? You will need your link, or another device, to get your things back.";
  dress("sign-out", { disabled, onclick: asking(lastChance, "Sign out", signOut) });
  const others = "Sign out all your other devices? Every link that you have made stops working too.";
  dress("sign-out-others", { disabled, onclick: asking(others, "Sign them out", signOutOthers) });
  const everything =
    "Delete all your things, on every device, for good? Matches, leagues and what you have shared stay on the server.";
  dress("delete-all", { disabled, onclick: asking(everything, "Delete it all", deleteAll) });
  drawHandout(page);
  drawQuestion(page);
}

/** The key must not stay in the address, where the next person at this computer would find it. */
async function takeLink() {
  if (!location.hash) return;
  const drawn = page.change({ link: location.href });
  history.replaceState(null, "", "me");
  await drawn;
  document.getElementById("accept")?.scrollIntoView({ block: "nearest" });
}

page.show(drawMe);
things.watch(() => page.change({ all: things.all(), saving: savingOf(things) }));
addEventListener("hashchange", takeLink);
await followThings();
takeLink();
