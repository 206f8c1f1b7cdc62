// A shared maze's own page, with its high scores.

/** @import { Scores } from "../lobby/scores.js" */
/** @import { Draft } from "../maze-editor/draft.js" */
import { parameter } from "../addresses.js";
import { request } from "../api.js";
import { draw, dress } from "../dom.js";
import { fetchScores, scoreTable } from "../lobby/scores.js";
import { drawNameField } from "../name-field.js";
import { Page } from "../page.js";
import { counted } from "../parts.js";
import { loadPreference } from "../preferences.js";
import { startMatch } from "../starting.js";

const title = parameter("title").slice(0, 40);
const maze = parameter("id");

const page = new Page({
  name: loadPreference("name"),
  found: /** @type {{id: string, draft: Draft} | undefined} */ (undefined),
  scores: /** @type {Scores | undefined} */ (undefined),
  trouble: "",
});

/** @param {boolean} practice */
const playing = (practice) => () =>
  page.attempt("trouble", () => startMatch({ game: "pacman", maze, title, practice, name: page.state.name.trim() }));

function drawMaze() {
  const { found, scores, trouble } = page.state;
  draw("page-title", `${title || "A maze"} · gamehall`);
  draw("maze-title", title || "A maze");
  draw(
    "maze-about",
    found && `${counted(found.draft.levels.length, "level")}, ${counted(found.draft.lives, "life", "lives")}`,
  );
  if (found) dress("maze-picture", { src: `pacman/mazes/${found.id}/picture.png` });
  drawNameField("pacman-name", page);
  dress("play-pacman", { onclick: playing(false) });
  dress("practise", { onclick: playing(true) });
  dress("edit-copy", { href: `maze-editor${location.search}` });
  draw("pacman-problems", trouble);
  draw("scores", found && scoreTable("On this maze", scores));
}

page.show(drawMaze);
page.attempt("trouble", async () => {
  const found = await request(`api/mazes/${encodeURIComponent(maze)}`).catch((error) => {
    throw error.cause === 404 ? new Error("This maze is not on the server. Ask its maker for a new link.") : error;
  });
  page.change({ found });
  page.change({ scores: await fetchScores(found.id) });
});
