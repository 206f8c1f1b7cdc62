import { replayPage } from "../addresses.js";
import { request } from "../api.js";
import { unpack } from "../packed.js";

const MAX_MIB = 16;

/**
 * Goes to the viewer of a replay file, or throws an Error that says what is wrong with it.
 * @param {File} file
 * @param {(page: string) => void} [go]
 */
export async function openReplay(file, go = (page) => location.assign(page)) {
  try {
    if (file.size > MAX_MIB << 20) throw new Error(`it is over the limit of ${MAX_MIB} MiB`);
    const { id, game } = await request("api/replays", file);
    go(replayPage(game, id));
  } catch (error) {
    throw new Error(`${file.name} cannot be opened: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Opens the replay that a link holds, as those of a tournament's page do.
 * @param {string} letters
 */
export async function openPackedReplay(letters) {
  const file = new File([await unpack(letters, MAX_MIB)], "That link's replay");
  // Back should lead to the tournament, and not open the replay again.
  await openReplay(file, (page) => location.replace(page));
}
