// Pac-Man's half of the lobby.

import { enterMatch, request, startMatch } from "../api.js";
import { byId, element } from "../dom.js";
import { kindOf } from "../lobby/file-kinds.js";
import { chosenName } from "../lobby/name.js";
import { showRecords, showScoresOf } from "../lobby/records.js";
import { openReplay } from "../lobby/replay-file.js";
import { fileDrop, formOf } from "./upload.js";

/** @import { Maze } from "./types.js" */

const choices = element("fieldset", { id: "pacman-mazes", "aria-label": "Maze" });
const playButton = element("button", { type: "button", class: "button primary", id: "play-pacman" }, "Play Pac-Man");
const watchButton = element(
  "button",
  { type: "button", class: "button", id: "watch-autopilot" },
  "Watch the autopilot",
);
const problems = element("p", { id: "pacman-problems", role: "alert" });

/** @type {() => unknown} what the button does */
let play = () => startMatch({ game: "pacman", name: chosenName() });

/** @type {{maze?: string, like?: string}} what the autopilot would play */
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

/** @param {{name: string}} maze */
function choose({ name }) {
  byId("maze-picture", HTMLImageElement).src = `pacman/mazes/${name}/picture.png`;
  playButton.textContent = "Play Pac-Man";
  chosen = { maze: name };
  play = () => startMatch({ game: "pacman", maze: name, name: chosenName() });
  report("");
}

/** @param {Maze[]} mazes the default first */
function offer(mazes) {
  for (const maze of mazes) {
    const radio = element("input", { type: "radio", name: "maze", value: maze.name, class: "visually-hidden" });
    const about = maze.dialect === "plain" ? "The plain game" : "Four-ghost rules";
    radio.checked = maze === mazes[0];
    radio.addEventListener("click", () => {
      choose(maze);
      showScoresOf(maze);
    });
    choices.append(element("label", {}, radio, element("b", {}, maze.name), element("small", {}, about)));
  }
  choose(mazes[0]);
  showRecords(mazes);
}

/** @param {File[]} files */
async function playFiles(files) {
  // Any offer to play earlier files is withdrawn, whatever comes of these.
  choose({ name: choices.querySelector(":checked")?.getAttribute("value") ?? "hall" });
  if (files.length === 1 && (await kindOf(files[0])) === "replay") return openReplay(files[0]);
  const form = await formOf(files);
  form.set("name", chosenName());
  const created = await request("api/uploads/pacman", form);
  const seat = { ...created, game: "pacman", seat: 1 };
  if (!seat.warnings) return enterMatch(seat);
  report(seat.warnings, true);
  playButton.textContent = "Play your maze anyway";
  chosen = { like: seat.id };
  play = () => enterMatch(seat);
}

playButton.addEventListener("click", () => Promise.resolve(play()).catch(showError));
watchButton.addEventListener("click", () => {
  startMatch({ game: "pacman", bot: "autopilot", name: "Autopilot", ...chosen }).catch(showError);
});
const drop = fileDrop((files) => playFiles(files).catch(showError));
byId("pacman-controls").append(choices, playButton, watchButton, drop, problems);
request("api/mazes").then(({ mazes }) => offer(mazes), showError);
