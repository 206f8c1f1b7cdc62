// Pac-Man's half of the lobby.

import { request, startMatch } from "../api.js";
import { byId, element } from "../dom.js";
import { kindOf } from "../lobby/file-kinds.js";
import { chosenName } from "../lobby/name.js";
import { showRecords, showScoresOf } from "../lobby/records.js";
import { openReplay } from "../lobby/replay-file.js";
import { fileDrop, formOf } from "./upload.js";

/** @import { Maze } from "./types.js" */

/**
 * @param {string} id
 * @param {string} text
 */
const button = (id, text) => element("button", { type: "button", class: "button", id }, text);

const choices = element("fieldset", { id: "pacman-mazes", "aria-label": "Maze" });
const playButton = button("play-pacman", "Play Pac-Man");
const practiseButton = button("practise", "Practise");
const watchButton = button("watch-autopilot", "Watch the autopilot");
const problems = element("p", { id: "pacman-problems", role: "alert" });

/** @type {{maze?: string, title?: string}} what the buttons play */
let chosen = {};

/**
 * @param {string} text
 * @param {boolean} [onlyWarnings]
 */
function report(text, onlyWarnings = false) {
  problems.textContent = text;
  problems.classList.toggle("warnings", onlyWarnings);
  if (text) problems.scrollIntoView({ block: "nearest" });
}

/** @param {Error} error */
const showError = (error) => report(error.message);

/** @param {object} [more] other fields of the request */
const play = (more) => startMatch({ game: "pacman", name: chosenName(), ...chosen, ...more }).catch(showError);

/**
 * @param {string} maze its name or its hash
 * @param {string} [title] for one of the player's own
 */
function choose(maze, title) {
  const picture = `pacman/mazes/${maze}/picture.png`;
  for (const image of document.querySelectorAll("#maze-picture, #quick-pacman img")) image.setAttribute("src", picture);
  playButton.textContent = title === undefined ? "Play Pac-Man" : "Play your maze anyway";
  chosen = { maze, title };
  report("");
}

/** @param {Maze[]} mazes the default first */
function offer(mazes) {
  for (const maze of mazes) {
    const radio = element("input", { type: "radio", name: "maze", value: maze.name, class: "visually-hidden" });
    const about = maze.dialect === "plain" ? "The plain game" : "Four-ghost rules";
    radio.checked = maze === mazes[0];
    radio.addEventListener("click", () => {
      choose(maze.name);
      showScoresOf(maze);
    });
    choices.append(element("label", {}, radio, element("b", {}, maze.name), element("small", {}, about)));
  }
  choose(mazes[0].name);
  showRecords(mazes);
}

/** @param {File[]} files */
async function playFiles(files) {
  // Any offer to play earlier files is withdrawn, whatever comes of these.
  choose(choices.querySelector(":checked")?.getAttribute("value") ?? "hall");
  if (files.length === 1 && (await kindOf(files[0])) === "replay") return openReplay(files[0]);
  const { id, title, warnings } = await request("api/mazes", await formOf(files));
  if (!warnings) return play({ maze: id, title });
  choose(id, title);
  report(warnings, true);
}

playButton.classList.add("primary");
practiseButton.title = "With slow motion, and no high score";
playButton.addEventListener("click", () => play());
byId("quick-pacman").addEventListener("click", () => play());
practiseButton.addEventListener("click", () => play({ practice: true }));
watchButton.addEventListener("click", () => play({ bot: "autopilot", name: "Autopilot" }));
const drop = fileDrop((files) => playFiles(files).catch(showError));
const others = element("div", { class: "pair" }, practiseButton, watchButton);
byId("pacman-controls").append(choices, playButton, others, drop, problems);
request("api/mazes").then(({ mazes }) => offer(mazes), showError);
