// One bot: its rating over time and its replays, and what a visitor or the owner may do with it.

/** @import { League, LeagueGame } from "./types.js" */
import { parameter } from "../addresses.js";
import { enterMatch, request } from "../api.js";
import { byId } from "../dom.js";
import { loadPreference } from "../preferences.js";
import { chartOf } from "./chart.js";
import { gameRow } from "./games.js";
import { statusOf } from "./standings.js";

export const leaguePath = `api/leagues/${encodeURIComponent(parameter("id"))}`;

/** @param {Error} error */
function showTrouble(error) {
  byId("bot-trouble").textContent = error.message;
}

/**
 * @param {League} league
 * @param {string} bot
 */
async function challenge({ game }, bot) {
  const button = byId("challenge", HTMLButtonElement);
  button.disabled = true; // a second press would take the bot's other place
  try {
    const ticket = await request(`${leaguePath}/challenges`, { bot, name: loadPreference("name") });
    enterMatch({ ...ticket, seat: 1, game });
  } finally {
    button.disabled = false;
  }
}

/**
 * @param {League} league
 * @param {string} name
 * @param {number} [before] how many earlier games there are, once the latest have been listed
 */
async function listGames(league, name, before) {
  const query = new URLSearchParams(before ? { name, before: String(before) } : { name });
  const { history, games, earlier } = await request(`${leaguePath}/bot?${query}`);
  if (byId("bot-title").textContent !== name) return; // another bot has been opened meanwhile
  byId("bot-history").replaceChildren(...chartOf([{ name, history }]));
  byId("bot-games").append(...games.map((/** @type {LeagueGame} */ game) => gameRow(game, league)));
  byId("earlier-games").hidden = earlier === 0;
  byId("earlier-games").onclick = () => listGames(league, name, earlier).catch(showTrouble);
}

/**
 * @param {League} league
 * @param {string} name
 * @param {() => void} [remove] is for the owner
 */
export function showBot(league, name, remove) {
  const bot = league.bots.find((each) => each.name === name);
  if (!bot) return;
  byId("bot-title").textContent = name;
  byId("bot-about").textContent = `This bot is ${statusOf(bot)}. ${bot.problem ?? ""}`;
  byId("challenge").hidden = league.seats !== 2 || !bot.online || Boolean(bot.builtIn);
  byId("challenge").onclick = () => challenge(league, name).catch(showTrouble);
  byId("remove-bot").hidden = !remove || Boolean(bot.builtIn);
  byId("remove-bot").onclick = remove ?? null;
  for (const id of ["bot-trouble", "bot-history", "bot-games"]) byId(id).replaceChildren();
  byId("bot-dialog", HTMLDialogElement).showModal();
  listGames(league, name).catch(showTrouble);
}
