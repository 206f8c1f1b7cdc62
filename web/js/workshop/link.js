// A link holds its cards itself, after the #, so it opens on any server and none has to keep it.

/** @import { CardFile } from "./file.js" */

const MOST_BYTES = 1 << 20;

/** @param {CardFile} file */
export async function packLink(file) {
  const packed = new Blob([JSON.stringify(file)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `workshop#${letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} letters what follows the # */
export async function unpackLink(letters) {
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error("too large");
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
    return await new Response(unpacked).blob();
  } catch {
    if (size > MOST_BYTES) throw new Error("That link's cards are over the limit of 1 MiB.");
    throw new Error("That link is damaged or cut short. Ask for it again.");
  }
}
