// The page that an invite leads to. The invite is in the fragment, which no server's log sees.

import { matchPage } from "../addresses.js";
import { request } from "../api.js";
import { byId, element } from "../dom.js";
import { loadPreference, savePreference } from "../preferences.js";
import { forgetMatches, joinKey, seatsIn, takeSeat } from "../seats.js";
import { cardList } from "./card-face.js";
import { loadMyDecks, locateDeck } from "./my-decks.js";
import { startLike } from "./rematch.js";

/** @import { Seat } from "../seats.js" */
/** @import { Catalogue, Deck } from "./deck-picker.js" */

const fragment = new URLSearchParams(location.hash.slice(1));
const id = fragment.get("match") ?? "";
const invite = fragment.get("invite") ?? "";
const matchPath = `api/matches/${encodeURIComponent(id)}`;
const nameField = byId("player-name", HTMLInputElement);
const joinButton = byId("join", HTMLButtonElement);
const asHost = seatsIn(id).find(({ seat }) => seat === 1);
const asGuest = seatsIn(id).find(({ seat }) => seat === 2);

/** @type {Record<string, string>} why an invite in each state cannot be used */
const REFUSALS = {
  used: "This invite has been used already. You can still watch the match, or ask your friend for a new invite.",
  finished: "This match has ended, so there is no seat to take. Ask your friend for a new invite.",
  unknown: "This is not the invite of that match. Ask your friend to send the whole link again.",
};

/** @param {Seat} seat */
function enter(seat) {
  takeSeat(seat);
  // Back must not lead to an invite that is used up.
  location.replace(matchPage("tactics", seat.id));
}

/**
 * Says something in place of the form, with the buttons that go with it.
 * @param {string} words
 * @param {...string} buttons their ids
 */
function say(words, ...buttons) {
  byId("join-form").hidden = true;
  byId("join-error").textContent = words;
  for (const control of document.querySelectorAll("nav [id]"))
    control.toggleAttribute("hidden", !buttons.includes(control.id));
}

function showForm() {
  say("");
  byId("join-form").hidden = false;
}

/** @param {Error} error */
function showError({ message }) {
  byId("join-error").textContent = message;
}

async function join() {
  const name = nameField.value.trim();
  savePreference("name", name);
  const [deck, deckCards] = await locateDeck(byId("own-deck", HTMLSelectElement).value);
  const { token } = await request(`${matchPath}/join`, { invite, name, key: joinKey() });
  const seat = deck ? await request(`${matchPath}/deck`, { deck, deckCards }, token) : { id, seat: 2, token };
  if (deck && !asHost) forgetMatches([id]);
  enter({ ...seat, game: "tactics" });
}

/**
 * Lists a deck's cards, its avatar, and every card that those name.
 * @param {Deck & {avatar?: string}} deck
 * @param {Catalogue} catalogue
 */
function aboutDeck(deck, { cards }) {
  const ids = new Set([deck.avatar ?? "avatar", ...deck.cards]);
  // A set's loop also visits what is added during it.
  for (const id of ids) for (const named of cards.find((card) => card.id === id)?.summons ?? []) ids.add(named);
  return [
    element("h2", {}, deck.name),
    cardList(
      cards.filter((card) => ids.has(card.id)),
      { withCost: true },
    ),
  ];
}

/**
 * @param {Deck} suggested
 * @param {Deck[]} others
 */
async function offerDecks(suggested, others) {
  const decks = [{ ...suggested, id: "" }, ...(await loadMyDecks()), ...others.filter((deck) => deck !== suggested)];
  byId("own-deck").replaceChildren(...decks.map(({ id, name }) => element("option", { value: id }, name)));
  byId("deck-field").hidden = false;
}

/** Shows who invites, to which decks and with what timer. */
async function showTerms() {
  const { matches } = await request(`api/matches?${new URLSearchParams({ ids: id })}`);
  const [{ names, options, cards }] = matches;
  const host = element("bdi", { id: "host" }, names[0] || "A friend");
  if (!asHost) byId("title").replaceChildren(host, " invites you to a game of Tactics");
  /** @type {Catalogue} */
  const catalogue = await request(`api/cards?${new URLSearchParams({ cards })}`);
  const [hosts, guests] = [0, 1].flatMap((i) => catalogue.decks.filter((deck) => deck.id === options.decks[i]));
  const timer = options.turnSeconds ? `A turn lasts ${options.turnSeconds} seconds.` : "Turns are not timed.";
  const choice = options.guestChooses ? " The guest may choose another deck." : "";
  byId("terms").textContent = `The guest plays ${guests.name}, against ${hosts.name}. ${timer}${choice}`;
  const lists = [...new Set([hosts, guests])].flatMap((deck) => aboutDeck(deck, catalogue));
  byId("their-cards").replaceChildren(element("summary", {}, "Read the cards"), ...lists);
  byId("their-cards").hidden = false;
  if (options.guestChooses) await offerDecks(guests, catalogue.decks);
}

async function checkInvite() {
  const { invite: state } = await request(`${matchPath}/invite`, { invite, key: joinKey() });
  await showTerms().catch(() => {}); // one can join without knowing them
  if (asHost && state === "open") {
    say(
      "This is your own invite. Send the link to your friend, as it seats only one person.",
      "continue",
      "join-anyway",
    );
  } else if (asHost && state !== "unknown") {
    say("This is your own invite, and nobody else can use it now.", "continue", "new-invite");
  } else if (asGuest || state === "yours") {
    say("You have joined this match already.", "continue", "watch");
  } else if (state === "open") {
    showForm();
  } else {
    say(REFUSALS[state], "watch");
  }
}

function check() {
  return checkInvite().catch(({ cause: status, message }) => {
    if (status === 404) say("This match is not on the server. Ask your friend for a new link.");
    else say(message, "retry");
  });
}

byId("join-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  joinButton.disabled = true;
  // If it is refused, the invite's state has changed since the page opened.
  await join().catch((error) => (error.cause === 403 || error.cause === 409 ? check() : showError(error)));
  joinButton.disabled = false;
});
byId("continue").addEventListener("click", () => {
  const held = asHost ?? asGuest;
  if (held) enter(held);
  else join().catch(showError); // the answer to an earlier try was lost
});
byId("new-invite").addEventListener("click", () => startLike(id).catch(showError));
byId("join-anyway").addEventListener("click", showForm);
byId("retry").addEventListener("click", check);
// Pasting another invite changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
byId("watch", HTMLAnchorElement).href = matchPage("tactics", id);
nameField.value ||= loadPreference("name");

if (id && invite) check();
else say("This link is not complete. Ask your friend to send it again.");
