// The table of bots.

/** @import { League, Standing } from "./types.js" */
import { view } from "../dom.js";
import { scaleOf } from "./chart.js";

/** @param {Standing} bot */
export function statusOf(bot) {
  if (bot.builtIn) return "built in";
  return `version ${bot.version}, ${bot.online ? "online" : "offline"}`;
}

/**
 * @param {Standing} bot
 * @param {League} league
 */
const isRated = (bot, league) => bot.wins + bot.losses > 0 || (Boolean(bot.builtIn) && league.seats === 2);

/**
 * @param {League} league
 * @param {(name: string) => void} choose called when a bot's name is pressed
 */
export function standingRows(league, choose) {
  const rated = league.bots.filter((bot) => isRated(bot, league));
  const place = scaleOf(rated.flatMap(({ rating, margin }) => [rating - margin, rating + margin]));
  return league.bots.map((bot) => {
    const { name, rating, margin } = bot;
    const style = { left: `${place(rating - margin)}%`, right: `${100 - place(rating + margin)}%` };
    const nameButton = view("button", { type: "button", class: "bot-name", onclick: () => choose(name) }, name);
    return view(
      "tr",
      { key: name, class: [bot.builtIn && "built-in", bot.online && "online"] },
      view("td", {}, bot.rank),
      view("th", { scope: "row" }, nameButton, view("small", {}, statusOf(bot))),
      view("td", {}, isRated(bot, league) ? `${rating}${margin > 0 ? ` ± ${margin}` : ""}` : "–"),
      view("td", { class: "range" }, view("div", {}, isRated(bot, league) && view("span", { style }))),
      view("td", {}, bot.wins),
      view("td", {}, bot.losses),
      view("td", { class: "forfeits" }, bot.forfeits),
    );
  });
}
