// The player has one name, which only this browser keeps. A page may have several fields for it.

/** @import { Page } from "./page.js" */
import { dress } from "./dom.js";
import { withValue } from "./parts.js";
import { savePreference } from "./preferences.js";

/**
 * @param {string} id
 * @param {Pick<Page<{name: string}>, "state" | "change">} page
 */
export function drawNameField(id, page) {
  const rename = (/** @type {string} */ name) => {
    savePreference("name", name.trim());
    page.change({ name });
  };
  dress(id, { value: page.state.name, oninput: withValue(rename) });
}
