// When a page talks to the server about the player's things, and what it says of how that is going.

/** @import { Things } from "./things.js" */
import { view } from "../dom.js";
import { moveIn } from "./moving-in.js";
import { OUTBOX_PREFIX } from "./outbox.js";
import { things } from "./things.js";

/** Another device's change shows within this time. Another tab's shows at once. */
const LOOK_EVERY_MS = 3000;

/** Fetches the player's things once, for a page that only needs to know them. */
export function loadThings() {
  moveIn(things);
  addEventListener("beforeunload", (event) => {
    if (!things.isDurable) event.preventDefault();
  });
  return things.sync();
}

/** Fetches the player's things, and keeps them up to date, for a page that shows them. */
export function followThings() {
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(OUTBOX_PREFIX) || document.hidden) return;
    if (newValue !== null) things.lookInOutbox();
    things.syncSoon();
  });
  addEventListener("online", () => things.sync());
  document.addEventListener("visibilitychange", () => things.sync());
  setInterval(() => {
    if (!document.hidden && things.player) things.syncSoon(0);
  }, LOOK_EVERY_MS);
  return loadThings();
}

/** @typedef {{is: "unknown" | "nothing" | "saved" | "saving" | "unsaved", words: string}} Saving */

/**
 * Says whether the player's things are saved.
 * @param {Things} things
 * @returns {Saving}
 */
export function savingOf({ hasUnsent, trouble, isDurable, loaded, player, wasSignedOut }) {
  if (hasUnsent && trouble) {
    const advice = isDurable ? "This browser keeps it, and will send it later." : "Keep this tab open until it is.";
    return { is: "unsaved", words: `Not saved. ${trouble} ${advice}` };
  }
  if (wasSignedOut) {
    return {
      is: "unsaved",
      words:
        "This browser has been signed out, and starts afresh. Your link brings your things back, unless they were deleted.",
    };
  }
  if (hasUnsent) return { is: "saving", words: "Saving…" };
  if (!loaded) return { is: "unknown", words: trouble ? `Your things could not be fetched. ${trouble}` : "Loading…" };
  return player ? { is: "saved", words: "Saved" } : { is: "nothing", words: "What you make is saved as you go." };
}

/** @param {Saving} [saving] */
export const savingView = (saving) => view("span", { "data-is": saving?.is }, saving?.words);

export const CLASH_NOTE =
  "This was changed or deleted somewhere else meanwhile, so your version is kept as one of its own.";
