import { startMatch } from "../api.js";

const LAST_MAZE = "gamehall-last-maze";

/**
 * Starts a game, and remembers its maze for {@link playAgain}.
 * @param {string} maze its name, or "" for the server's default
 */
export function play(maze) {
  sessionStorage.setItem(LAST_MAZE, maze);
  return startMatch({ game: "pacman", maze });
}

export function playAgain() {
  return play(sessionStorage.getItem(LAST_MAZE) ?? "");
}
