// A league's page, for a projector and for each student.

/** @import { League } from "./types.js" */
import { parameter } from "../addresses.js";
import { request } from "../api.js";
import { byId } from "../dom.js";
import { linkToCopy, publicAddress } from "../share.js";
import { leaguePath, showBot } from "./bot-dialog.js";
import { chartOf } from "./chart.js";
import { gameRow } from "./games.js";
import { leaguePage, rememberLeague, tokenOf } from "./my-leagues.js";
import { showStandings } from "./standings.js";

const LOOK_EVERY_MS = 1000;
const GAMES_SHOWN = 5;

const id = parameter("id");
const token = new URLSearchParams(location.hash.slice(1)).get("owner") ?? tokenOf(id);
// The address will be on a projector, so the owner's token must leave it.
history.replaceState(null, "", leaguePage(id));

/** @type {League | undefined} */
let league;

/** @param {Error} error */
function showTrouble(error) {
  byId("league-trouble").textContent = error.message;
}

/**
 * Asks the owner whether they mean it, and then changes the league.
 * @param {string} question
 * @param {string} route
 * @param {object} body
 */
function confirmAndSend(question, route, body) {
  byId("bot-dialog", HTMLDialogElement).close();
  byId("confirm-text").textContent = question;
  byId("confirm").onclick = () => request(`${leaguePath}/${route}`, body, token).then(show, showOwnersTrouble);
  byId("confirm-dialog", HTMLDialogElement).showModal();
}

/** The next look at the league would wipe this from the page, so it goes in the dialog. */
function showOwnersTrouble(/** @type {Error} */ error) {
  byId("confirm-text").textContent = `That failed: ${error.message} Try again?`;
  byId("confirm-dialog", HTMLDialogElement).showModal();
}

/** @param {string} name */
function openBot(name) {
  const remove = () => confirmAndSend(`Remove ${name} from the standings, for good?`, "remove", { name });
  if (league) showBot(league, name, token ? remove : undefined);
}

/** @param {League} now */
function describe({ title, about, games, moveSeconds, gamesPerVersion, closed, full, warning }) {
  const parts = [
    title,
    about,
    `${moveSeconds} s a move`,
    `${gamesPerVersion} games for each version`,
    `${games} played`,
    closed && "Closed",
    full && "It has reached its limit of games",
    warning && `Warning: ${warning}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {League} now */
function show(now) {
  league = now;
  document.title = `${now.name} · gamehall`;
  byId("league-title").textContent = now.name;
  byId("league-about").textContent = describe(now);
  byId("league-trouble").textContent = "";
  for (const part of ["league-tools", "table", "beside"]) byId(part).hidden = false;
  byId("join").hidden = now.closed;
  byId("close-league").hidden = !token || now.closed;
  byId("rating-title").textContent = now.seats === 1 ? "Mean score" : "Rating";
  showStandings(now, openBot);
  byId("history").replaceChildren(...chartOf(now.bots));
  // The list holds still while somebody is about to press something in it.
  if (byId("games").matches(":hover, :focus-within")) return;
  const games = [...now.playing.slice(0, GAMES_SHOWN - 1), ...now.latest].slice(0, GAMES_SHOWN);
  byId("games").replaceChildren(...games.map((game) => gameRow(game, now)));
}

async function keepLooking() {
  try {
    if (!league || !document.hidden) {
      const isFirst = !league;
      // The first request quotes the token, so that a wrong one is not kept.
      const now = await request(leaguePath, undefined, isFirst ? token : undefined);
      if (isFirst) rememberLeague({ id, name: now.name, token });
      show(now);
    }
  } catch (caught) {
    const error = /** @type {Error} */ (caught);
    showTrouble(error.cause === 403 ? new Error("That owner's link is wrong or cut short.") : error);
    if (error.cause === 403 || error.cause === 404) return;
  }
  setTimeout(keepLooking, LOOK_EVERY_MS);
}

async function showLinks() {
  const link = await publicAddress(leaguePage(id));
  const command = `gamehall bot join "${link}" --name NAME -- python3 bot.py`;
  byId("join").replaceChildren(linkToCopy("join-command", "To join, run", link, command));
  const label = "Whoever has this link can remove bots and close the league. Keep it, and keep it off the projector.";
  byId("owners-link").replaceChildren(linkToCopy("owner-link", label, await publicAddress(leaguePage(id, token))));
}

byId("download-csv", HTMLAnchorElement).href = `${leaguePath}/standings.csv`;
byId("show-owners-link").hidden = !token;
byId("show-owners-link").addEventListener("click", () => byId("owner-dialog", HTMLDialogElement).showModal());
byId("close-league").addEventListener("click", () =>
  confirmAndSend("Close the league? Its standings and replays stay, but no more games are played.", "close", {}),
);
showLinks();
keepLooking();
