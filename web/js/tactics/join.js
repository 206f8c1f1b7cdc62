// The page that an invite leads to. The invite is in the fragment, which no server's log sees.

import { matchPage } from "../addresses.js";
import { request } from "../api.js";
import { byId } from "../dom.js";
import { loadPreference, savePreference } from "../preferences.js";
import { mySeats, takeSeat } from "../seats.js";

/** @import { Seat } from "../seats.js" */

const fragment = new URLSearchParams(location.hash.slice(1));
const id = fragment.get("match") ?? "";
const invite = fragment.get("invite") ?? "";
const nameField = byId("player-name", HTMLInputElement);
const joinButton = byId("join", HTMLButtonElement);

/** @param {Seat} seat */
function enter(seat) {
  takeSeat(seat);
  // Back must not lead to an invite that is used up.
  location.replace(matchPage("tactics", id));
}

/** @param {string} reason */
function showInsteadOfForm(reason) {
  byId("join-form").hidden = true;
  byId("join-error").textContent = reason;
}

/** @param {Error} error */
function explain({ cause: status, message }) {
  if (status === 403) {
    showInsteadOfForm("This invite has been used already, or is not the right one. You can still watch the match.");
    byId("watch").hidden = false;
    byId("watch").focus();
  } else if (status === 404) {
    showInsteadOfForm("This match is not on the server. Ask your friend for a new link.");
  } else {
    byId("join-error").textContent = message;
  }
}

async function join() {
  const name = nameField.value.trim();
  savePreference("name", name);
  const { token } = await request(`/api/matches/${encodeURIComponent(id)}/join`, { invite, name });
  enter({ id, game: "tactics", seat: 2, token });
}

async function nameTheHost() {
  const { matches } = await request(`/api/matches?${new URLSearchParams({ ids: id })}`);
  if (matches[0]?.names[0]) byId("host").textContent = matches[0].names[0];
}

byId("join-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  joinButton.disabled = true;
  await join().catch(explain);
  joinButton.disabled = false;
});
// Pasting another invite changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
byId("watch", HTMLAnchorElement).href = matchPage("tactics", id);
nameField.value ||= loadPreference("name");
joinButton.disabled = false;

const held = mySeats().find((seat) => seat.id === id && seat.seat === 2);
if (!id || !invite) {
  showInsteadOfForm("This link is not complete. Ask your friend to send it again.");
} else if (held) {
  showInsteadOfForm("You have joined this match already.");
  byId("continue").hidden = false;
  byId("watch").hidden = false;
  byId("continue").addEventListener("click", () => enter(held));
}
if (id) nameTheHost().catch(() => {}); // "A friend" will do
