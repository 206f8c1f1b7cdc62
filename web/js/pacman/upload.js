import { element } from "../dom.js";

const MAX_FILE_BYTES = 1 << 20;

/**
 * Builds the control that takes files, by a dialog or by a drop anywhere on the page.
 * @param {(files: File[]) => void} take
 */
export function fileDrop(take) {
  const input = element("input", { type: "file", id: "pacman-files", multiple: "", class: "visually-hidden" });
  const zone = element("label", { id: "pacman-drop" }, input, "Or drop your own config and map here");
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same files count again once they are mended
    if (files.length > 0) take(files);
  });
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
  return zone;
}

/**
 * Sorts files into the form that the server takes.
 * @param {File[]} files
 */
export async function formOf(files) {
  const form = new FormData();
  for (const file of files) {
    if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name}:1:1: the file is over the limit of 1 MiB`);
    // Notepad often adds .txt to config.json, so the content is checked too.
    const text = await file.text();
    const role = /\.json$/i.test(file.name) || text.includes("{") ? "config" : "map";
    if (form.has(role)) throw new Error(`Choose one config and one map; ${file.name} is a second ${role}.`);
    form.set(role, file);
  }
  return form;
}
