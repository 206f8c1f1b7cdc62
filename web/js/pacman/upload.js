import { kindOf } from "../lobby/file-kinds.js";

const MAX_FILE_BYTES = 1 << 20;

/**
 * Takes files that are dropped anywhere on the page.
 * @param {(dragging: boolean) => void} hover is told when they are over it, and when they have gone
 * @param {(files: File[]) => void} take
 */
export function listenToDrops(hover, take) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    hover(false);
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
}

/** @type {Record<string, string>} what to say of each kind of file that is no part of a maze */
const NOT_A_MAZE = {
  picture: "is a picture. A maze is a text file, with a character for each cell.",
  other: "is not a text file. A maze is one, with a character for each cell.",
  replay: "is a replay. Drop it here by itself to watch it.",
  cards: "is a card file. To play with it, open it under Cards.",
  position: "is a position of the card game. To play from it, use gamehall sim tactics --position.",
};

/**
 * Sorts files into the form that the server takes.
 * @param {File[]} files
 */
export async function formOf(files) {
  const form = new FormData();
  for (const file of files) {
    const role = await kindOf(file);
    if (NOT_A_MAZE[role]) throw new Error(`${file.name} ${NOT_A_MAZE[role]}`);
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name}:1:1: the file is over the limit of 1 MiB`);
    if (role === "config" && form.has(role)) throw new Error(`Choose one config; ${file.name} is a second.`);
    form.append(role, file);
  }
  return form;
}
