// The lobby's state.

/** @import { Check } from "../checker.js" */
/** @import { Maze } from "../pacman/types.js" */
/** @import { MyDecks } from "../tactics/my-decks.js" */
/** @import { Card, Catalogue } from "../tactics/types.js" */
/** @import { Listed } from "./my-matches.js" */
/** @import { Odds } from "./odds.js" */
/** @import { Scores } from "./scores.js" */
import { Page } from "../page.js";

export const page = new Page({
  name: "",
  matches: /** @type {Listed[] | undefined} */ (undefined),

  catalogue: /** @type {Catalogue | undefined} */ (undefined),
  myDecks: /** @type {Check<MyDecks>} */ ({}),
  /** As they were last chosen. One that is no longer on offer gives way to the usual. */
  choices: { deck: "", opponentDeck: "", opponent: "", turnSeconds: "" },
  guestChooses: true,
  odds: /** @type {Check<Odds>} */ ({}),
  /** The card that is being pointed at, the cards that it may name, and where its button is. */
  preview: /** @type {{card: Card, cards: Card[], box: DOMRect} | undefined} */ (undefined),
  tacticsTrouble: "",

  mazes: /** @type {Maze[]} */ ([]),
  maze: "",
  /** Files that were dropped, and that have warnings. The buttons play them, and not the chosen maze. */
  dropped: /** @type {{id: string, title: string, warnings: string} | undefined} */ (undefined),
  dragging: false,
  pacmanTrouble: "",
  /** By the hash of the maze. */
  scores: /** @type {Record<string, Scores>} */ ({}),
});
