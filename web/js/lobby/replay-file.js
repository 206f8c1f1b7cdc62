import { replayPage } from "../addresses.js";
import { request } from "../api.js";
import { byId } from "../dom.js";

const MAX_FILE_BYTES = 16 << 20;
const input = byId("replay-file", HTMLInputElement);
const problem = byId("replay-error");

/**
 * Goes to the viewer of a replay file, or says what is wrong with it.
 * @param {File} file
 */
export async function openReplay(file) {
  problem.textContent = "";
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error("it is over the limit of 16 MiB");
    const { id, game } = await request("api/replays", file);
    location.assign(replayPage(game, id));
  } catch (error) {
    problem.textContent = `${file.name} cannot be opened: ${/** @type {Error} */ (error).message}`;
    problem.scrollIntoView({ block: "nearest" });
  }
}

input.addEventListener("change", () => {
  const [file] = input.files ?? [];
  input.value = ""; // so that the same file counts again
  if (file) openReplay(file);
});
