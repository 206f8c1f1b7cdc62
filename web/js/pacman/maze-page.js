// A shared maze's own page, with its high scores.

import { parameter } from "../addresses.js";
import { request, startMatch } from "../api.js";
import { byId } from "../dom.js";
import { chosenName } from "../lobby/name.js";
import { scoreTable } from "../lobby/scores.js";

const title = parameter("title").slice(0, 40);
const maze = parameter("id");

/** @param {Error} error */
function showError({ message, cause: status }) {
  byId("pacman-problems").textContent =
    status === 404 ? "This maze is not on the server. Ask its maker for a new link." : message;
}

/** @param {boolean} practice */
const play = (practice) => startMatch({ game: "pacman", maze, title, practice, name: chosenName() }).catch(showError);

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

async function describe() {
  const { id, draft } = await request(`api/mazes/${encodeURIComponent(maze)}`);
  byId("maze-picture", HTMLImageElement).src = `pacman/mazes/${id}/picture.png`;
  byId("maze-about").textContent =
    `${counted(draft.levels.length, "level", "levels")}, ${counted(draft.lives, "life", "lives")}`;
  byId("scores").append(scoreTable("On this maze", id));
}

if (title) {
  byId("maze-title").textContent = title;
  document.title = `${title} · gamehall`;
}
byId("edit-copy", HTMLAnchorElement).search = location.search;
byId("play-pacman").addEventListener("click", () => play(false));
byId("practise").addEventListener("click", () => play(true));
describe().catch(showError);
