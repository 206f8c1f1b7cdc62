import { replayPage } from "../addresses.js";
import { request } from "../api.js";

const MAX_FILE_BYTES = 16 << 20;

/**
 * Goes to the viewer of a replay file, or throws an Error that says what is wrong with it.
 * @param {File} file
 */
export async function openReplay(file) {
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error("it is over the limit of 16 MiB");
    const { id, game } = await request("api/replays", file);
    location.assign(replayPage(game, id));
  } catch (error) {
    throw new Error(`${file.name} cannot be opened: ${/** @type {Error} */ (error).message}`);
  }
}
