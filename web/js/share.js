/** @import { Game } from "./seats.js" */
/** @import { Handout } from "./dialogs.js" */
import { currentMatch, currentReplay, matchPage, replayPage } from "./addresses.js";
import { request } from "./api.js";
import { byId, draw, view } from "./dom.js";
import { button } from "./parts.js";

const ONLY_HERE =
  "Only this machine can open this link. For others, start gamehall with --addr 0.0.0.0:9000 and open it by this " +
  "machine's network address, or give it --public-url.";

/**
 * Reports whether an address means "this machine", wherever it is opened.
 * @param {string} url
 */
export const isLoopback = (url) =>
  /^(.*\.)?localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/.test(new URL(url).hostname);

/** @param {HTMLInputElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API. The old command may work, and if not the link is left selected.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

/**
 * A link in a field, with a button that copies it.
 * @param {string} id the field's
 * @param {string} label
 * @param {string} url
 * @param {string} [text] what is copied, if it is more than the link
 */
export function linkToCopy(id, label, url, text = url) {
  const field = () => byId(id, HTMLInputElement);
  const copyIt = async () => {
    // The word is only for a moment, so it is no part of the page's state.
    const word = (await copy(field())) ? "Copied" : "Selected: now copy it";
    draw(`${id}-outcome`, word);
  };
  return view(
    "div",
    { class: "link-to-copy", key: text },
    view("label", { for: id }, label),
    view("input", { id, readonly: true, value: text, onclick: () => field().select() }),
    button({ id: `copy-${id}`, class: "primary", onclick: copyIt }, "Copy"),
    view("span", { id: `${id}-outcome`, role: "status", "data-own-children": true }),
    isLoopback(url) && view("p", { class: "only-here" }, ONLY_HERE),
  );
}

/**
 * Returns the address by which others reach a page. This page's own may be one that they cannot.
 * @param {string} page
 */
export async function publicAddress(page) {
  const site = await request("api/site").catch(() => undefined);
  return site ? `${site.url}/${page}` : new URL(page, location.href).href;
}

/** @typedef {{title: string, label: string, page: string}} Offer */

/**
 * @param {Game} game
 * @returns {Offer}
 */
function offerToWatch(game) {
  const page = currentReplay() ? replayPage(game, currentReplay()) : matchPage(game, currentMatch());
  const fromFile = currentReplay().startsWith("file-");
  const label = `Anyone with this link can watch${fromFile ? ", for as long as the server keeps the file" : ", but not play"}.`;
  return { title: "Let others watch", label, page };
}

/**
 * Returns what a game's Share button hands out.
 * @param {Game} game
 * @param {Offer} [offer] any link that is more use than the one for watching
 * @returns {Promise<Handout>}
 */
export async function handoutFor(game, offer = offerToWatch(game)) {
  return { title: offer.title, contents: linkToCopy("watch-link", offer.label, await publicAddress(offer.page)) };
}
