/** @import { Game } from "./seats.js" */
import { currentMatch, matchPage } from "./addresses.js";
import { request } from "./api.js";
import { byId, element } from "./dom.js";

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
 */
export function linkToCopy(id, label, url) {
  const field = element("input", { id, readonly: "", value: url });
  const button = element("button", { id: `copy-${id}`, type: "button", class: "button primary" }, "Copy");
  const outcome = element("span", { role: "status" });
  field.addEventListener("click", () => field.select());
  button.addEventListener("click", async () => {
    const copied = await copy(field);
    outcome.textContent = copied ? "Copied" : "Selected: now copy it";
  });
  return element("div", { class: "link-to-copy" }, element("label", { for: id }, label), field, button, outcome);
}

/**
 * Has the page's Share button offer the link for watching its match.
 * @param {Game} game
 */
export function setUpSharing(game) {
  byId("share").addEventListener("click", async () => {
    // This page's own address may be one that others cannot reach.
    const site = await request("/api/site").catch(() => ({ url: location.origin }));
    const label = "Anyone with this link can watch, but not play.";
    byId("share-link").replaceChildren(linkToCopy("watch-link", label, site.url + matchPage(game, currentMatch())));
    byId("share-dialog", HTMLDialogElement).showModal();
    byId("copy-watch-link").focus();
  });
}
