// One bot: its rating over time and its replays, and what a visitor or the owner may do with it.

/** @import { League } from "./types.js" */
import { request } from "../api.js";
import { draw, drawDialog, dress } from "../dom.js";
import { loadPreference } from "../preferences.js";
import { enterMatch } from "../starting.js";
import { chartOf } from "./chart.js";
import { gameRow } from "./games.js";
import { removeBot } from "./owner.js";
import { statusOf } from "./standings.js";
import { leaguePath, page } from "./state.js";

async function challenge() {
  const { league, bot } = page.state;
  page.change({ challenging: true }); // a second press would take the bot's other place
  await page.attempt("botTrouble", async () => {
    const ticket = await request(`${leaguePath()}/challenges`, { bot: bot?.name, name: loadPreference("name") });
    await enterMatch({ ...ticket, seat: 1, game: league?.game });
  });
  page.change({ challenging: false });
}

async function listMoreGames() {
  const { bot } = page.state;
  if (!bot) return;
  const query = new URLSearchParams({ name: bot.name, ...(bot.earlier > 0 && { before: String(bot.earlier) }) });
  const { history, games, earlier } = await request(`${leaguePath()}/bot?${query}`);
  if (page.state.bot === bot) page.change({ bot: { ...bot, history, games: [...bot.games, ...games], earlier } });
}

/** @param {string} name */
export function openBot(name) {
  page.change({ bot: { name, games: [], earlier: 0 } });
  page.attempt("botTrouble", listMoreGames);
}

/** @param {League} league */
export function drawBot(league) {
  const { bot, token, botTrouble, challenging } = page.state;
  const standing = league.bots.find(({ name }) => name === bot?.name);
  if (bot && standing) {
    const canBeChallenged = league.seats === 2 && standing.online && !standing.builtIn;
    draw("bot-title", bot.name);
    draw("bot-about", `This bot is ${statusOf(standing)}. ${standing.problem ?? ""}`);
    dress("challenge", { hidden: !canBeChallenged, disabled: challenging, onclick: challenge });
    dress("remove-bot", { hidden: !token || Boolean(standing.builtIn), onclick: () => removeBot(bot.name) });
    draw("bot-trouble", botTrouble);
    draw("bot-history", "history" in bot && chartOf([bot]));
    draw(
      "bot-games",
      bot.games.map((game) => gameRow(game, league)),
    );
    dress("earlier-games", { hidden: bot.earlier === 0, onclick: () => page.attempt("botTrouble", listMoreGames) });
  }
  drawDialog("bot-dialog", Boolean(standing), () => page.change({ bot: undefined }));
}
