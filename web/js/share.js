/** @import { Game } from "./seats.js" */
import { currentMatch, currentReplay, matchPage, replayPage } from "./addresses.js";
import { request } from "./api.js";
import { byId, element } from "./dom.js";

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
 * Builds a link in a field, with a button that copies it.
 * @param {string} id the field's
 * @param {string} label
 * @param {string} url
 * @param {string} [text] what is copied, if it is more than the link
 */
export function linkToCopy(id, label, url, text = url) {
  const field = element("input", { id, readonly: "", value: text });
  const button = element("button", { id: `copy-${id}`, type: "button", class: "button primary" }, "Copy");
  const outcome = element("span", { role: "status" });
  field.addEventListener("click", () => field.select());
  button.addEventListener("click", async () => {
    const copied = await copy(field);
    outcome.textContent = copied ? "Copied" : "Selected: now copy it";
  });
  const parts = [element("label", { for: id }, label), field, button, outcome];
  if (isLoopback(url)) parts.push(element("p", { class: "only-here" }, ONLY_HERE));
  return element("div", { class: "link-to-copy" }, ...parts);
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
 * Has the page's Share button offer the link for watching its match or replay.
 * @param {Game} game
 * @param {() => Offer | undefined} [instead] gives any link that is more use than that
 */
export function setUpSharing(game, instead) {
  byId("share").addEventListener("click", async () => {
    const { title, label, page } = instead?.() ?? offerToWatch(game);
    byId("share-title").textContent = title;
    byId("share-link").replaceChildren(linkToCopy("watch-link", label, await publicAddress(page)));
    byId("share-dialog", HTMLDialogElement).showModal();
    byId("copy-watch-link").focus();
  });
}
