// A link can hold a whole file after its #, so that it opens on any server and none has to keep it.

/**
 * Returns a value as letters for a link.
 * @param {object} value
 */
export async function pack(value) {
  const packed = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Returns the file that some letters hold.
 * @param {string} letters
 * @param {number} mostMiB
 */
export async function unpack(letters, mostMiB) {
  const mostBytes = mostMiB << 20;
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > mostBytes) throw new Error("too large");
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
    return await new Response(unpacked).blob();
  } catch {
    if (size > mostBytes) throw new Error(`That link's file is over the limit of ${mostMiB} MiB.`);
    throw new Error("That link is damaged or cut short. Ask for it again.");
  }
}
