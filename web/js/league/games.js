/** @import { League, LeagueGame } from "./types.js" */
import { matchPage, replayPage } from "../addresses.js";
import { element } from "../dom.js";

/**
 * Builds a line about a game, with the link that shows it.
 * @param {LeagueGame} game
 * @param {League} league
 */
export function gameRow({ match, names, rated, result }, league) {
  const words = result ?? `${names.join(" against ")}: playing now`;
  const link = result
    ? element("a", { class: "button", href: replayPage(league.game, match) }, "Replay")
    : element("a", { class: "button primary", href: matchPage(league.game, match) }, "Watch");
  return element("li", {}, element("p", {}, words, element("small", {}, rated ? "" : "A challenge, unrated")), link);
}
