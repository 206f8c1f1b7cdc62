// A league's page, for a projector and for each student.

/** @import { League } from "./types.js" */
import { parameter } from "../addresses.js";
import { request } from "../api.js";
import { drawHandout, drawQuestion } from "../dialogs.js";
import { byId, draw, dress } from "../dom.js";
import { linkToCopy, publicAddress } from "../share.js";
import { loadThings } from "../things/syncing.js";
import { drawBot, openBot } from "./bot-dialog.js";
import { chartOf } from "./chart.js";
import { gameRow } from "./games.js";
import { leaguePage, rememberLeague, tokenOf } from "./my-leagues.js";
import { closeLeague, showOwnersLink } from "./owner.js";
import { standingRows } from "./standings.js";
import { leaguePath, page } from "./state.js";

const LOOK_EVERY_MS = 1000;
const GAMES_SHOWN = 5;

const id = parameter("id");

/** @param {League} now */
function describe({ title, about, games, moveSeconds, gamesPerVersion, closed, full, defends }) {
  const parts = [
    title,
    about,
    `${moveSeconds} s a move`,
    `${gamesPerVersion} games for each version`,
    `${games} played`,
    closed && "Closed",
    full && "It has reached its limit of games",
    defends && "The lowest score ranks first",
  ];
  return parts.filter(Boolean).join(" · ");
}

function drawLeague() {
  const { league, token, link, games, trouble } = page.state;
  draw("league-trouble", trouble);
  if (!league) return;
  // On Windows, python3 only opens the Store. The label is for those who read this off a projector.
  const isWindows = navigator.userAgent.includes("Windows");
  const command = `gamehall bot join "${link}" --name NAME -- ${isWindows ? "python" : "python3"} bot.py`;
  const toJoin = `To join, run this (${isWindows ? "python3 on macOS and Linux" : "python on Windows"})`;
  draw("page-title", `${league.name} · gamehall`);
  draw("league-title", league.name);
  draw("league-about", describe(league));
  for (const part of ["league-tools", "table", "beside"]) dress(part, { hidden: false });
  dress("download-csv", { href: `${leaguePath()}/standings.csv` });
  dress("show-owners-link", { hidden: !token, onclick: showOwnersLink });
  dress("close-league", { hidden: !token || league.closed, onclick: closeLeague });
  dress("join", { hidden: league.closed });
  draw("join", linkToCopy("join-command", toJoin, link, command));
  draw("rating-title", league.seats === 1 ? "Mean score" : "Rating");
  draw("standings", standingRows(league, openBot));
  draw("history", chartOf(league.bots));
  draw(
    "games",
    games.map((game) => gameRow(game, league)),
  );
  drawBot(league);
  drawHandout(page);
  drawQuestion(page);
}

async function look() {
  const { token } = page.state;
  const isFirst = !page.state.league;
  // The first request quotes the token, so that a wrong one is not kept.
  /** @type {League} */
  const league = await request(leaguePath(), undefined, isFirst ? token : undefined);
  if (isFirst) rememberLeague({ id, name: league.name, token });
  page.change({ league, trouble: "" });
  // The list holds still while somebody is about to press something in it.
  if (byId("games").matches(":hover, :focus-within")) return;
  page.change({ games: [...league.playing.slice(0, GAMES_SHOWN - 1), ...league.latest].slice(0, GAMES_SHOWN) });
}

async function keepLooking() {
  try {
    if (!page.state.league || !document.hidden) await look();
  } catch (caught) {
    const { cause: status, message } = /** @type {Error} */ (caught);
    page.change({ trouble: status === 403 ? "That owner's link is wrong or cut short." : message });
    if (status === 403 || status === 404) return;
  }
  setTimeout(keepLooking, LOOK_EVERY_MS);
}

const linkedToken = new URLSearchParams(location.hash.slice(1)).get("owner");
// The address will be on a projector, so the owner's token must leave it.
history.replaceState(null, "", leaguePage(id));
// Pasting the owner's link changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
page.show(drawLeague);
const [link] = await Promise.all([publicAddress(leaguePage(id)), loadThings()]);
page.change({ link, token: linkedToken ?? tokenOf(id) });
keepLooking();
