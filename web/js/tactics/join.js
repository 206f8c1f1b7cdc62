// The page that an invite leads to. The invite is in the fragment, which no server's log sees.

/** @import { Question } from "../dialogs.js" */
/** @import { MyDecks } from "./my-decks.js" */
/** @import { Catalogue, Deck, Options } from "./types.js" */
import { matchPage } from "../addresses.js";
import { request } from "../api.js";
import { drawQuestion } from "../dialogs.js";
import { draw, dress, view } from "../dom.js";
import { drawNameField } from "../name-field.js";
import { Page } from "../page.js";
import { options, withValue } from "../parts.js";
import { loadPreference } from "../preferences.js";
import { forgetMatches, joinKey, seatsIn } from "../seats.js";
import { enterMatch } from "../starting.js";
import { loadThings } from "../things/syncing.js";
import { cardList } from "./card-face.js";
import { checkMyDecks, deckFields } from "./my-decks.js";
import { inviteAgain, NEW_INVITE_WARNING, startLike } from "./rematch.js";

const fragment = new URLSearchParams(location.hash.slice(1));
const id = fragment.get("match") ?? "";
const invite = fragment.get("invite") ?? "";
const matchPath = `api/matches/${encodeURIComponent(id)}`;

/**
 * @typedef {object} Terms
 * @property {string} id the invite's match, or the one that has replaced it
 * @property {string} host
 * @property {Options} options
 * @property {boolean} ended
 * @property {Catalogue} catalogue
 * @property {MyDecks} mine
 */

const page = new Page({
  name: loadPreference("name"),
  /** The invite's, as the server gives it; or "incomplete", "gone", "unreachable", or "" until it is known. */
  state: id && invite ? "" : "incomplete",
  /** One can join without knowing them. */
  terms: /** @type {Terms | undefined} */ (undefined),
  /** The guest's choice, or "" for the one that the host suggested. */
  deck: "",
  playsBothSides: false,
  joining: false,
  trouble: "",
  question: /** @type {Question | undefined} */ (undefined),
});

/** @type {Record<string, [words: string, ...buttons: string[]]>} what is said in place of the form, by state */
const REFUSALS = {
  "": [""],
  used: [
    "This invite has been used already. You can still watch the match, or ask your friend for a new invite.",
    "watch",
  ],
  finished: ["This match has ended, so there is no seat to take. Ask your friend for a new invite.", "watch"],
  unknown: ["This is not the invite of that match. Ask your friend to send the whole link again.", "watch"],
  incomplete: ["This link is not complete. Ask your friend to send it again."],
  gone: ["This match is not on the server. Ask your friend for a new link."],
  unreachable: ["", "retry"],
  yours: ["You have joined this match already.", "continue", "watch"],
};

const realMatch = () => page.state.terms?.id ?? id;

/** @param {number} number */
const heldSeat = (number) => [...seatsIn(realMatch()), ...seatsIn(id)].find(({ seat }) => seat === number);

/** Returns what is said in place of the form, and the buttons that go with it, or nothing if the form is due. */
function refusal() {
  const { state, playsBothSides, terms } = page.state;
  // The guest has joined, but never got to the table, so their choice of deck may have been lost on its way.
  if (state === "yours" && !heldSeat(2) && terms?.options.guestChooses && !terms.ended) return undefined;
  if (state === "open" && heldSeat(1) && !playsBothSides) {
    return [
      "This is your own invite. Send the link to your friend, as it seats only one person.",
      "continue",
      "join-anyway",
    ];
  }
  const isSpent = ["used", "finished", "yours"].includes(state);
  if (isSpent && heldSeat(1))
    return ["This is your own invite, and nobody else can use it now.", "continue", "new-invite"];
  return isSpent && heldSeat(2) ? REFUSALS.yours : REFUSALS[state];
}

async function join() {
  const { name, deck: chosen } = page.state;
  const { deck, deckCards } = await deckFields({ deck: chosen });
  const { token } = await request(`${matchPath}/join`, { invite, name: name.trim(), key: joinKey() });
  let seat = { id, seat: 2, token };
  if (realMatch() !== id) seat = await request(`${matchPath}/rematch`, {}, token);
  else if (deck) seat = await request(`${matchPath}/deck`, { deck, deckCards }, token);
  if (deck && !heldSeat(1)) forgetMatches([id]);
  // Back must not lead to an invite that is used up.
  await enterMatch({ ...seat, game: "tactics" }, { inPlace: true });
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  page.change({ joining: true });
  // If it is refused, the invite's state has changed since the page opened.
  await page.attempt("trouble", () =>
    join().catch(async (error) => {
      if ([403, 409].includes(error.cause)) await check();
      if (!refusal()) throw error;
    }),
  );
  page.change({ joining: false });
}

function askAboutNewInvite() {
  if (page.state.terms?.ended) return startLike(id, 1); // there is nothing to call off
  const act = () => page.attempt("trouble", () => inviteAgain(realMatch(), heldSeat(1)?.token ?? ""));
  return page.change({ question: { text: `Make a new invite? ${NEW_INVITE_WARNING}`, yes: "New invite", act } });
}

function goOn() {
  const held = heldSeat(1) ?? heldSeat(2);
  return held ? enterMatch(held, { inPlace: true }) : join(); // the answer to an earlier try was lost
}

/**
 * A deck's cards, its avatar, and every card that those name.
 * @param {Deck} deck
 * @param {Catalogue} catalogue
 */
function aboutDeck(deck, { cards }) {
  const ids = new Set([deck.avatar ?? "avatar", ...deck.cards]);
  // A set's loop also visits what is added during it.
  for (const id of ids) for (const named of cards.find((card) => card.id === id)?.summons ?? []) ids.add(named);
  const used = cards.filter((card) => ids.has(card.id));
  return [view("h2", {}, deck.name), cardList(used, { withCost: true })];
}

/** @param {Terms} terms who invites, to which decks and with what timer */
function drawTerms({ host, options: { decks = [], turnSeconds, guestChooses }, catalogue, mine }) {
  const [hosts, suggested] = decks.flatMap((wanted) => catalogue.decks.filter((deck) => deck.id === wanted));
  const offered = [{ ...suggested, id: "" }, ...mine.ready, ...catalogue.decks.filter((deck) => deck !== suggested)];
  const guests = offered.find((deck) => deck.id === page.state.deck) ?? suggested;
  const timer = turnSeconds ? `A turn lasts ${turnSeconds} seconds.` : "Turns are not timed.";
  const choice = guestChooses && [" The guest may choose another deck.", mine.waiting.map(({ words }) => ` ${words}`)];
  // The guest's own deck is not in this catalogue, and they know it.
  const chosen = page.state.deck ? catalogue.decks.filter((deck) => deck.id === page.state.deck) : [suggested];
  const lists = [...new Set([hosts, ...chosen])].map((deck) => aboutDeck(deck, catalogue));
  if (!heldSeat(1)) draw("title", view("bdi", { id: "host" }, host || "A friend"), " invites you to a game of Tactics");
  draw("terms", `The guest plays ${guests.name}, against ${hosts.name}. ${timer}`, choice);
  dress("their-cards", { hidden: false });
  draw("their-cards", view("summary", {}, "Read the cards"), lists);
  dress("deck-field", { hidden: !guestChooses });
  draw("own-deck", options(offered.map((deck) => [deck.id, deck.name])));
  dress("own-deck", { value: page.state.deck, onchange: withValue((deck) => page.change({ deck })) });
}

function drawInvite() {
  const { terms, joining, trouble } = page.state;
  const [words, ...buttons] = refusal() ?? [];
  /** @type {Record<string, () => unknown>} */
  const tasks = {
    continue: goOn,
    "new-invite": askAboutNewInvite,
    "join-anyway": () => page.change({ playsBothSides: true }),
    retry: check,
  };
  if (terms) drawTerms(terms);
  drawNameField("player-name", page);
  dress("join-form", { hidden: words !== undefined, onsubmit: submit });
  dress("join", { disabled: joining });
  draw("join-error", trouble || words);
  for (const [name, task] of Object.entries(tasks)) {
    dress(name, { hidden: !buttons.includes(name), onclick: () => page.attempt("trouble", task) });
  }
  dress("watch", { hidden: !buttons.includes("watch"), href: matchPage("tactics", realMatch()) });
  drawQuestion(page);
}

/**
 * @param {string} id
 * @returns {Promise<Terms>}
 */
async function fetchTerms(id) {
  const { matches } = await request(`api/matches?${new URLSearchParams({ ids: id })}`);
  const [{ names, options, cards, result }] = matches;
  if (result?.replacedBy) return fetchTerms(result.replacedBy);
  const catalogue = await request(`api/cards?${new URLSearchParams({ cards })}`);
  const none = { ready: [], waiting: [] };
  return {
    id,
    host: names[0],
    ended: Boolean(result),
    options,
    catalogue,
    mine: options.guestChooses ? await checkMyDecks().catch(() => none) : none,
  };
}

async function check() {
  try {
    const { invite: state } = await request(`${matchPath}/invite`, { invite, key: joinKey() });
    page.change({ state, terms: await fetchTerms(id).catch(() => undefined) });
  } catch (error) {
    const isGone = /** @type {Error} */ (error).cause === 404;
    page.change({ state: isGone ? "gone" : "unreachable" });
    if (!isGone) throw error;
  }
}

page.show(drawInvite);
// Pasting another invite changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
await loadThings();
if (id && invite) page.attempt("trouble", check);
