// The table of bots. Its rows are kept and changed, so that an update takes nobody's focus away.

/** @import { League, Standing } from "./types.js" */
import { byId, element, setText } from "../dom.js";
import { scaleOf } from "./chart.js";

/** @param {(name: string) => void} choose */
function newRow(choose) {
  const name = element("button", { type: "button", class: "bot-name" });
  name.addEventListener("click", () => choose(name.textContent ?? ""));
  const parts = {
    rank: element("td"),
    name,
    status: element("small"),
    rating: element("td"),
    bar: element("span"),
    wins: element("td"),
    losses: element("td"),
    forfeits: element("td", { class: "forfeits" }),
  };
  const who = element("th", { scope: "row" }, name, parts.status);
  const range = element("td", { class: "range" }, element("div", {}, parts.bar));
  return {
    ...parts,
    tr: element("tr", {}, parts.rank, who, parts.rating, range, parts.wins, parts.losses, parts.forfeits),
  };
}

/** @type {Map<string, ReturnType<typeof newRow>>} */
const rows = new Map();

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
export function showStandings(league, choose) {
  const body = byId("standings");
  const focused = document.activeElement;
  const rated = league.bots.filter((bot) => isRated(bot, league));
  const place = scaleOf(rated.flatMap(({ rating, margin }) => [rating - margin, rating + margin]));
  for (const [name, row] of rows) {
    if (league.bots.some((bot) => bot.name === name)) continue;
    row.tr.remove();
    rows.delete(name);
  }
  league.bots.forEach((bot, i) => {
    const row = rows.get(bot.name) ?? newRow(choose);
    rows.set(bot.name, row);
    const margin = bot.margin > 0 ? ` ± ${bot.margin}` : "";
    setText(row.rank, bot.rank);
    setText(row.name, bot.name);
    setText(row.status, statusOf(bot));
    setText(row.rating, isRated(bot, league) ? `${bot.rating}${margin}` : "–");
    setText(row.wins, bot.wins);
    setText(row.losses, bot.losses);
    setText(row.forfeits, bot.forfeits);
    row.bar.hidden = !isRated(bot, league);
    row.bar.style.left = `${place(bot.rating - bot.margin)}%`;
    row.bar.style.right = `${100 - place(bot.rating + bot.margin)}%`;
    row.tr.classList.toggle("built-in", Boolean(bot.builtIn));
    row.tr.classList.toggle("online", bot.online);
    if (body.children[i] !== row.tr) body.insertBefore(row.tr, body.children[i] ?? null);
  });
  // Moving a row takes the focus out of it.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}
