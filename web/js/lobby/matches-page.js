// The page that lists the player's matches.

/** @import { Maze } from "../pacman/types.js" */
/** @import { Deck } from "../tactics/types.js" */
/** @import { Listed } from "./my-matches.js" */
import { request } from "../api.js";
import { draw, dress } from "../dom.js";
import { Page } from "../page.js";
import { withFiles } from "../parts.js";
import { titleOf } from "../things/kinds.js";
import { followThings } from "../things/syncing.js";
import { things } from "../things/things.js";
import { followMyMatches, rowOf } from "./my-matches.js";
import { openPackedReplay, openReplay } from "./replay-file.js";

const page = new Page({
  matches: /** @type {Listed[] | undefined} */ (undefined),
  offered: /** @type {{mazes: Maze[], decks: Deck[]} | undefined} */ (undefined),
  trouble: "",
  replayTrouble: "",
});

/** @param {{mazes: Maze[], decks: Deck[]}} offered */
function namesWith({ mazes, decks }) {
  const names = {
    mazes: new Map(mazes.map(({ config, name }) => [config, name])),
    decks: new Map(decks.map(({ id, name }) => [id, name])),
  };
  for (const { kind, data } of things.all()) if (kind === "deck") names.decks.set(data.id, titleOf(kind, data));
  return names;
}

function drawMatches() {
  const { matches, offered, trouble, replayTrouble } = page.state;
  const rows = (/** @type {boolean} */ finished) =>
    offered &&
    matches?.filter(({ result }) => Boolean(result) === finished).map((match) => rowOf(match, namesWith(offered)));
  draw("unfinished", rows(false));
  draw("finished", rows(true));
  draw("matches-note", trouble || (matches?.length === 0 && "The matches that you play appear here."));
  draw("replay-error", replayTrouble);
  dress("replay-file", { onchange: withFiles(([file]) => page.attempt("replayTrouble", () => openReplay(file))) });
}

page.show(drawMatches);
followMyMatches((matches, trouble = "") => page.change({ matches, trouble }));
followThings();
const packedReplay = new URLSearchParams(location.hash.slice(1)).get("replay");
if (packedReplay) page.attempt("replayTrouble", () => openPackedReplay(packedReplay));
// The list can do without these names.
const [{ mazes = [] }, { decks = [] }] = await Promise.all(
  ["api/mazes", "api/cards"].map((path) => request(path).catch(() => ({}))),
);
page.change({ offered: { mazes, decks } });
