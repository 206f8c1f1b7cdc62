// The page that starts a league, and lists the player's.

/** @import { Choice } from "../parts.js" */
/** @import { Known } from "./my-leagues.js" */
import { request } from "../api.js";
import { byId, draw, dress, view } from "../dom.js";
import { Page } from "../page.js";
import { options, withValue } from "../parts.js";
import { checkMyDecks, deckFields } from "../tactics/my-decks.js";
import { followThings } from "../things/syncing.js";
import { things } from "../things/things.js";
import { leaguePage, myLeagues } from "./my-leagues.js";

const IN_A_MAZE = ["pacman", "ghosts"];

const page = new Page({
  offered: /** @type {Record<"games" | "decks" | "mazes", Choice[]> | undefined} */ (undefined),
  /** The form's lists. What is typed stays in its field until the form is sent. */
  chosen: { game: "tactics", deck: "", opponentDeck: "", maze: "" },
  creating: false,
  leagues: /** @type {Known[]} */ ([]),
  trouble: "",
});

async function fetchChoices() {
  const paths = ["api/leagues", "api/cards", "api/mazes"];
  const [{ games }, { decks }, { mazes }] = await Promise.all(paths.map((path) => request(path)));
  const { ready } = await checkMyDecks().catch(() => ({ ready: [] }));
  const offered = {
    games: games.map((/** @type {{name: string, title: string}} */ { name, title }) => [name, title]),
    decks: [...decks, ...ready].map(({ id, name }) => /** @type {Choice} */ ([id, name])),
    mazes: mazes.map((/** @type {{name: string}} */ { name }) => [name, name]),
  };
  page.change({
    offered,
    chosen: { ...page.state.chosen, deck: decks[0].id, opponentDeck: decks[1].id, maze: mazes[0].name },
  });
}

/** @param {string} link from the maze editor, or "" for the maze that is chosen in the list */
function mazeFields(link) {
  if (!link) return { maze: page.state.chosen.maze };
  const query = new URLSearchParams(link.split("?")[1]);
  if (!query.get("id")) throw new Error("That is not a maze's link. The maze editor's Share button gives one.");
  return { maze: query.get("id"), title: query.get("title") ?? "" };
}

async function create() {
  const { chosen } = page.state;
  const typed = Object.fromEntries(new FormData(byId("new-league", HTMLFormElement)));
  const { id, token } = await request("api/leagues", {
    name: typed.name,
    game: chosen.game,
    moveSeconds: Number(typed.moveSeconds),
    gamesPerVersion: Number(typed.gamesPerVersion),
    ...(chosen.game === "tactics" && (await deckFields(chosen))),
    ...(IN_A_MAZE.includes(chosen.game) && mazeFields(String(typed.mazeLink).trim())),
    ...(chosen.game === "ghosts" && { pacman: typed.pacman }),
  });
  location.assign(leaguePage(id, token));
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  page.change({ creating: true });
  await page.attempt("trouble", create);
  page.change({ creating: false });
}

/**
 * @param {string} id
 * @param {keyof typeof page.state.chosen} field
 * @param {Choice[]} choices
 */
function drawList(id, field, choices) {
  const choose = (/** @type {string} */ value) => page.change({ chosen: { ...page.state.chosen, [field]: value } });
  draw(id, options(choices));
  dress(id, { value: page.state.chosen[field], onchange: withValue(choose) });
}

function drawLeagues() {
  const { offered, chosen, creating, leagues, trouble } = page.state;
  const rows = leagues.map(({ id, name, token }) =>
    view(
      "li",
      { key: id },
      view("p", {}, name, view("small", {}, token && "You own it")),
      view("a", { class: "button", href: leaguePage(id) }, "Open"),
    ),
  );
  draw("my-leagues", rows);
  dress("mine-note", { hidden: leagues.length > 0 });
  draw("league-error", trouble);
  dress("new-league", { onsubmit: submit });
  dress("create-league", { disabled: !offered || creating });
  dress("tactics-choices", { hidden: chosen.game !== "tactics" });
  dress("pacman-choices", { hidden: !IN_A_MAZE.includes(chosen.game) });
  dress("ghosts-choices", { hidden: chosen.game !== "ghosts" });
  if (!offered) return;
  drawList("league-game", "game", offered.games);
  drawList("league-deck", "deck", offered.decks);
  drawList("league-other-deck", "opponentDeck", offered.decks);
  drawList("league-maze", "maze", offered.mazes);
}

page.show(drawLeagues);
things.watch(() => page.change({ leagues: myLeagues() }));
await followThings();
page.attempt("trouble", fetchChoices);
