// Pac-Man's half of the lobby.

import { request } from "../api.js";
import { byId, element } from "../dom.js";
import { play } from "./start.js";

const playButton = element("button", { type: "button", class: "button primary", id: "play-pacman" }, "Play Pac-Man");
const problems = element("p", { id: "pacman-problems", role: "alert" });

/** @param {Error} error */
function complain(error) {
  problems.textContent = error.message;
}

playButton.addEventListener("click", () => play("").catch(complain));
byId("pacman-controls").append(playButton, problems);
request("/api/mazes").then(({ mazes }) => {
  byId("maze-picture", HTMLImageElement).src = `/pacman/mazes/${mazes[0].name}/picture.png`;
}, complain);
