/** @import { League, LeagueGame } from "./types.js" */
import { matchPage, replayPage } from "../addresses.js";
import { view } from "../dom.js";

/**
 * A line about a game, with the link that shows it.
 * @param {LeagueGame} game
 * @param {League} league
 */
export function gameRow({ match, names, rated, result }, league) {
  const words = result ?? `${names.join(" against ")}: playing now`;
  const link = result
    ? view("a", { class: "button", href: replayPage(league.playedAs ?? league.game, match) }, "Replay")
    : view("a", { class: "button primary", href: matchPage(league.playedAs ?? league.game, match) }, "Watch");
  return view("li", { key: match }, view("p", {}, words, view("small", {}, rated ? "" : "A challenge, unrated")), link);
}
