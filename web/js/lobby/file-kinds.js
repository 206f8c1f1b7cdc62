/** @typedef {"replay" | "cards" | "position" | "config" | "map" | "picture" | "other"} FileKind */

/** The key that says what a file is comes early, and a replay may be very long. */
const READ_BYTES = 1 << 20;

/**
 * Tells what a file is from its content, because names mislead: Notepad turns config.json into config.json.txt.
 * This only chooses where to send it. The server reads it, and judges it.
 * @param {File} file
 * @returns {Promise<FileKind>}
 */
export async function kindOf(file) {
  if (file.type.startsWith("image/")) return "picture";
  const read = await file.slice(0, READ_BYTES).text();
  const text = read.replaceAll("\0", ""); // which makes UTF-16 readable enough
  const hasKey = (/** @type {string} */ names) => new RegExp(`["“](${names})["”]\\s*:`, "i").test(text);
  if (text.includes("gamehall-replay")) return "replay";
  if (hasKey("map|levels|numLives")) return "config";
  if (hasKey("units")) return "position";
  if (hasKey("cards|decks")) return "cards";
  if (/^.?(PNG|GIF8)|JFIF|Exif/.test(text.slice(0, 16))) return "picture";
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what no text file has
  if (/[\x01-\x08]/.test(text)) return "other";
  return hasKey("\\w+") || /\.json$/i.test(file.name) ? "config" : "map";
}
