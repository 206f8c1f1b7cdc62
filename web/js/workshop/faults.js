// Puts each of the server's faults beside the field that it is about.

/** @import { CardFile } from "./file.js" */
import { byId, element } from "../dom.js";
import { pathsByLine } from "./file.js";

/** @typedef {{line: number, warning: boolean, message: string}} Problem */

/** The server names a value by its path, which the field's place already says. */
const PATH_IN_MESSAGE = /(?:cards|decks)\[\d+\](?:\.\w+|\[\d+\])*/g;

/**
 * @param {Problem[]} problems
 * @param {CardFile} file the one that was judged
 * @returns {string[]} the faults that belong to no card or deck
 */
export function showFaults(problems, file) {
  for (const old of document.querySelectorAll("#bench .fault")) old.remove();
  for (const old of document.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  for (const old of document.querySelectorAll("#items .faulty")) old.classList.remove("faulty");
  const paths = pathsByLine(file);
  const homeless = [];
  for (const { line, warning, message } of problems) {
    const path = paths[line - 1] ?? [];
    if (path.length < 2) homeless.push(message);
    if (!warning) document.getElementById(`item-${path[0]}-${path[1]}`)?.classList.add("faulty");
    const place = path
      .map((_, cut) => path.slice(0, path.length - cut).join("."))
      .map(fieldAt)
      .find(Boolean);
    place?.append(element("span", { class: "fault", role: "alert" }, message.replace(PATH_IN_MESSAGE, "this")));
    if (!warning) place?.querySelector(":scope > :is(input, select)")?.setAttribute("aria-invalid", "true");
  }
  return homeless;
}

/** @param {string} path */
const fieldAt = (path) => byId("bench").querySelector(`[data-path="${CSS.escape(path)}"]`);
