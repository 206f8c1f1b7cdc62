// The page that lists this browser's matches.

/** @import { Maze } from "../pacman/types.js" */
import { request } from "../api.js";
import { byId } from "../dom.js";
import { keepFresh, loadMyMatches, rowOf } from "./my-matches.js";
import { openPackedReplay, openReplay } from "./replay-file.js";

async function showMatches() {
  /** @type {{mazes: Maze[]}} */
  const { mazes } = await request("api/mazes");
  const names = new Map(mazes.map(({ config, name }) => [config, name]));
  const matches = await loadMyMatches();
  const rows = (/** @type {boolean} */ finished) =>
    matches.filter((match) => Boolean(match.result) === finished).map((match) => rowOf(match, names));
  byId("unfinished").replaceChildren(...rows(false));
  byId("finished").replaceChildren(...rows(true));
  byId("matches-note").textContent = matches.length > 0 ? "" : "The matches that you play in this browser appear here.";
}

keepFresh(() =>
  showMatches().catch((error) => {
    byId("matches-note").textContent = error.message;
  }),
);

/** @param {Error} error */
function showError(error) {
  byId("replay-error").textContent = error.message;
}

const packedReplay = new URLSearchParams(location.hash.slice(1)).get("replay");
if (packedReplay) openPackedReplay(packedReplay).catch(showError);

const input = byId("replay-file", HTMLInputElement);
input.addEventListener("change", () => {
  const [file] = input.files ?? [];
  input.value = ""; // so that the same file counts again
  byId("replay-error").textContent = "";
  if (!file) return;
  openReplay(file).catch(showError);
});
