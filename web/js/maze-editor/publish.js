// What is done with a finished maze: playing, sharing and downloading it.

/** @import { Draft } from "./draft.js" */
import { mazePage } from "../addresses.js";
import { request, startMatch } from "../api.js";
import { byId, element } from "../dom.js";
import { loadPreference } from "../preferences.js";
import { linkToCopy, publicAddress } from "../share.js";
import { check } from "./faults.js";

/**
 * Stores a draft on the server, and returns its id.
 * @param {Draft} draft
 * @returns {Promise<string>}
 */
async function store(draft) {
  const { files, problems } = await check(draft);
  if (problems.some(({ warning }) => !warning)) throw new Error("Mend the faults above first.");
  const form = new FormData();
  for (const [name, text] of Object.entries(files))
    form.append(name.endsWith(".json") ? "config" : "map", new File([text], name));
  const { id } = await request("api/mazes", form);
  return id;
}

/** @param {Draft} draft */
export async function play(draft) {
  const maze = await store(draft);
  await startMatch({ game: "pacman", maze, title: draft.title || "My maze", name: loadPreference("name") });
}

/**
 * @param {string} title
 * @param {...HTMLElement} contents
 */
function showDialog(title, ...contents) {
  byId("share-title").textContent = title;
  byId("share-link").replaceChildren(...contents);
  byId("share-dialog", HTMLDialogElement).showModal();
}

/** @param {Draft} draft */
export async function share(draft) {
  const link = await publicAddress(mazePage(await store(draft), draft.title ?? ""));
  const label = "Anyone with this link can play the maze as it is now. It has high scores of its own.";
  showDialog("Share this maze", linkToCopy("maze-link", label, link));
}

/** @param {Draft} draft */
export async function download(draft) {
  const { files, courseFiles } = await check(draft);
  const links = Object.entries(courseFiles ?? files).map(([name, text]) => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    return element("a", { class: "button primary", href, download: name }, name);
  });
  const about = courseFiles
    ? "These are in the course's own format, so they play in gamehall and in any solution to the brief."
    : "These are for gamehall. The course's own format has no way to say a door, a second map or a maze with faults.";
  showDialog("Download", element("p", {}, about), element("div", { class: "files" }, ...links));
}
