// The state of a league's page.

/** @import { Handout, Question } from "../dialogs.js" */
/** @import { League, LeagueGame, Point } from "./types.js" */
import { parameter } from "../addresses.js";
import { Page } from "../page.js";

export const page = new Page({
  league: /** @type {League | undefined} */ (undefined),
  /** The owner's, if the player is that. */
  token: /** @type {string | undefined} */ (undefined),
  /** The address by which others reach the league. */
  link: "",
  games: /** @type {LeagueGame[]} */ ([]),
  trouble: "",
  /** The bot whose dialog is open. `earlier` counts the games that are not listed yet. */
  bot: /** @type {{name: string, history?: Point[], games: LeagueGame[], earlier: number} | undefined} */ (undefined),
  botTrouble: "",
  challenging: false,
  handout: /** @type {Handout | undefined} */ (undefined),
  question: /** @type {Question | undefined} */ (undefined),
});

export const leaguePath = () => `api/leagues/${encodeURIComponent(parameter("id"))}`;
