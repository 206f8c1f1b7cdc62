// Pac-Man's half of the lobby, and its high scores.

import { request } from "../api.js";
import { draw, dress, view } from "../dom.js";
import { formOf } from "../pacman/upload.js";
import { capitalised, shortTime, withFiles } from "../parts.js";
import { startMatch } from "../starting.js";
import { kindOf } from "./file-kinds.js";
import { openReplay } from "./replay-file.js";
import { fetchScores, scoreTable } from "./scores.js";
import { page } from "./state.js";

/** @param {object} [more] other fields of the request */
function play(more) {
  const { name, maze, dropped } = page.state;
  return startMatch({ game: "pacman", name: name.trim(), maze: dropped?.id ?? maze, title: dropped?.title, ...more });
}

/** @param {object} [more] */
const playing = (more) => () => page.attempt("pacmanTrouble", () => play(more));

/** @param {File[]} files */
export const playFiles = (files) =>
  page.attempt("pacmanTrouble", async () => {
    page.change({ dropped: undefined }); // any offer to play earlier files is withdrawn, whatever comes of these
    if (files.length === 1 && (await kindOf(files[0])) === "replay") return openReplay(files[0]);
    const dropped = await request("api/mazes", await formOf(files));
    return dropped.warnings ? page.change({ dropped }) : play({ maze: dropped.id, title: dropped.title });
  });

/** Returns the titles of the chosen maze and of those that the player has played, by their hashes. */
function mazesWithScores() {
  const { mazes, maze, matches = [] } = page.state;
  const titles = new Map(mazes.filter(({ name }) => name === maze).map(({ config, name }) => [config, name]));
  // Oldest first, so that a maze is named for the day it was first played.
  for (const { config, created, options } of matches.toReversed()) {
    const offered = mazes.find((each) => each.config === config);
    if (config && !titles.has(config))
      titles.set(config, offered?.name ?? options?.title ?? `your maze of ${shortTime(created)}`);
  }
  return [...titles];
}

/** @type {Set<string>} */
const asked = new Set();

/** Has the high scores fetched again, when they are next drawn. */
export const forgetScores = () => asked.clear();

/** @param {string} config */
async function wantScores(config) {
  if (asked.has(config)) return;
  asked.add(config);
  const found = await fetchScores(config);
  page.change({ scores: { ...page.state.scores, [config]: found } });
}

export function drawPacManForm() {
  const { mazes, maze, dropped, dragging, pacmanTrouble, scores } = page.state;
  const choices = mazes.map(({ name, dialect }) => {
    const onclick = () => page.change({ maze: name, dropped: undefined, pacmanTrouble: "" });
    const radio = {
      type: "radio",
      name: "maze",
      class: "visually-hidden",
      "data-maze": name,
      checked: name === maze,
      onclick,
    };
    const about = dialect === "plain" ? "The plain game" : "Four-ghost rules";
    return view("label", { key: name }, view("input", radio), view("b", {}, name), view("small", {}, about));
  });
  draw("pacman-mazes", choices);
  const src = `pacman/mazes/${dropped?.id ?? (maze || "hall")}/picture.png`;
  for (const id of ["maze-picture", "door-picture"]) dress(id, { src });
  for (const id of ["play-pacman", "quick-pacman"]) dress(id, { disabled: false, onclick: playing() });
  draw("play-pacman", dropped ? "Play your maze anyway" : "Play Pac-Man");
  dress("practise", { disabled: false, onclick: playing({ practice: true }) });
  dress("watch-autopilot", { disabled: false, onclick: playing({ bot: "autopilot", name: "Autopilot" }) });
  dress("pacman-drop", { class: [dragging && "dragging"] });
  dress("pacman-files", { disabled: false, onchange: withFiles(playFiles) });
  dress("pacman-problems", { class: [!pacmanTrouble && "warnings"] });
  draw("pacman-problems", pacmanTrouble || dropped?.warnings);

  const tables = mazesWithScores().map(([config, title], i) => {
    wantScores(config);
    return (i === 0 || scores[config]?.scores?.length !== 0) && scoreTable(capitalised(title), scores[config]);
  });
  draw("scores", tables);
}
