// The page that starts a league, and lists this browser's.

import { request } from "../api.js";
import { byId, element } from "../dom.js";
import { deckFields, loadMyDecks } from "../tactics/my-decks.js";
import { leaguePage, myLeagues } from "./my-leagues.js";

const form = byId("new-league", HTMLFormElement);
const game = byId("league-game", HTMLSelectElement);
const submit = byId("create-league", HTMLButtonElement);

/** @param {Error} error */
function showError(error) {
  byId("league-error").textContent = error.message;
}

/**
 * @param {string} id
 * @param {{id: string, name: string}[]} choices
 * @param {number} chosen
 */
function offer(id, choices, chosen) {
  const select = byId(id, HTMLSelectElement);
  select.append(...choices.map((choice) => element("option", { value: choice.id }, choice.name)));
  select.selectedIndex = chosen;
}

async function offerChoices() {
  const [{ games }, { decks }, { mazes }, ownDecks] = await Promise.all([
    request("api/leagues"),
    request("api/cards"),
    request("api/mazes"),
    loadMyDecks(),
  ]);
  for (const { name, title } of games) {
    if (![...game.options].some((option) => option.value === name))
      game.append(element("option", { value: name }, title));
  }
  offer("league-deck", [...decks, ...ownDecks], 0);
  offer("league-other-deck", [...decks, ...ownDecks], 1);
  const mazeChoices = mazes.map((/** @type {{name: string}} */ { name }) => ({ id: name, name }));
  offer("league-maze", mazeChoices, 0);
  submit.disabled = false;
}

function showGamesChoices() {
  byId("tactics-choices").hidden = game.value !== "tactics";
  byId("pacman-choices").hidden = game.value !== "pacman";
}

/** @param {string} offered the name of the maze that is chosen in the list */
function mazeFields(offered) {
  const link = byId("league-maze-link", HTMLInputElement).value;
  if (!link) return { maze: offered };
  const query = new URL(link).searchParams;
  if (!query.get("id")) throw new Error("That is not a maze's link. The maze editor's Share button gives one.");
  return { maze: query.get("id"), title: query.get("title") ?? "" };
}

async function create() {
  const chosen = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const { id, token } = await request("api/leagues", {
    name: chosen.name,
    game: chosen.game,
    moveSeconds: Number(chosen.moveSeconds),
    gamesPerVersion: Number(chosen.gamesPerVersion),
    ...(chosen.game === "tactics" && (await deckFields(chosen))),
    ...(chosen.game === "pacman" && mazeFields(chosen.maze)),
  });
  location.assign(leaguePage(id, token));
}

function listMine() {
  const rows = myLeagues().map(({ id, name, token }) =>
    element(
      "li",
      {},
      element("p", {}, name, element("small", {}, token ? "You own it" : "")),
      element("a", { class: "button", href: leaguePage(id) }, "Open"),
    ),
  );
  byId("my-leagues").replaceChildren(...rows);
  byId("mine-note").hidden = rows.length > 0;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  submit.disabled = true;
  await create().catch(showError);
  submit.disabled = false;
});
game.addEventListener("change", showGamesChoices);
addEventListener("pageshow", () => {
  showGamesChoices();
  listMine();
});
offerChoices().catch(showError);
