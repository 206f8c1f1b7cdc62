import { element } from "../dom.js";
import { kindOf } from "../lobby/file-kinds.js";

const MAX_FILE_BYTES = 1 << 20;

/**
 * Builds the control that takes files, by a dialog or by a drop anywhere on the page.
 * @param {(files: File[]) => void} take
 */
export function fileDrop(take) {
  const input = element("input", { type: "file", id: "pacman-files", multiple: "", class: "visually-hidden" });
  const zone = element(
    "label",
    { id: "pacman-drop" },
    input,
    "Or drop a config and map here, or a Berkeley or Waka Waka maze",
  );
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same files count again once they are mended
    if (files.length > 0) take(files);
  });
  listenToDrops(zone, take);
  return zone;
}

/**
 * Takes files that are dropped anywhere on the page.
 * @param {HTMLElement} zone lights up while they are dragged
 * @param {(files: File[]) => void} take
 */
export function listenToDrops(zone, take) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("dragging");
  });
  addEventListener("dragleave", () => zone.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("dragging");
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
}

/** @type {Record<string, string>} what to say of each kind of file that is no part of a maze */
const NOT_A_MAZE = {
  picture: "is a picture. A maze is a text file, with a character for each cell.",
  other: "is not a text file. A maze is one, with a character for each cell.",
  replay: "is a replay. Drop it here by itself to watch it.",
  cards: "is a card file. To play with it, start gamehall with --cards and that file.",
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
