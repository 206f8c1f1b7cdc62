// What is done with a finished maze: playing, sharing and downloading it.

/** @import { Draft } from "./draft.js" */
import { mazePage } from "../addresses.js";
import { request } from "../api.js";
import { view } from "../dom.js";
import { loadPreference } from "../preferences.js";
import { linkToCopy, publicAddress } from "../share.js";
import { startMatch } from "../starting.js";
import { checkDraft } from "./faults.js";

/**
 * Returns a draft's files, if it can be played.
 * @param {Draft} draft
 */
export async function soundFiles(draft) {
  const { files, problems } = await checkDraft(JSON.stringify(draft));
  if (problems.some(({ warning }) => !warning)) throw new Error("Mend the faults above first.");
  return files;
}

/**
 * Stores a draft as it is now, for matches and links, and returns its id.
 * @param {Draft} draft
 * @returns {Promise<string>}
 */
async function store(draft) {
  const form = new FormData();
  for (const [name, text] of Object.entries(await soundFiles(draft))) {
    form.append(name.endsWith(".json") ? "config" : "map", new File([text], name));
  }
  const { id } = await request("api/mazes", form);
  return id;
}

/** @param {Draft} draft */
export async function play(draft) {
  const maze = await store(draft);
  await startMatch({ game: "pacman", maze, title: draft.title || "My maze", name: loadPreference("name") });
}

/** @param {Draft} draft */
export async function linkTo(draft) {
  const link = await publicAddress(mazePage(await store(draft), draft.title ?? ""));
  const label = "Anyone with this link can play the maze as it is now. It has high scores of its own.";
  return { title: "Share this maze", contents: linkToCopy("maze-link", label, link) };
}

/**
 * @param {string} id
 * @param {Record<string, string>} files
 */
function fileLinks(id, files) {
  const links = Object.entries(files).map(([name, text]) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    return view("a", { class: ["button", id === "own-files" && "primary"], href, download: name }, name);
  });
  return view("div", { id, class: "files" }, links);
}

/** @param {Draft} draft */
export async function downloadsOf(draft) {
  const { files, courseFiles } = await checkDraft(JSON.stringify(draft));
  const forCourse = courseFiles
    ? "For any solution to the brief, take these instead. They are in the course's own format, so the map is 28 by 36."
    : "There are none in the course's own format, which cannot say a door, a second map or a maze with faults.";
  const contents = [
    view("p", {}, "These hold the maze just as it is. Save them all, and open them together."),
    fileLinks("own-files", files),
    view("p", {}, forCourse),
    courseFiles && fileLinks("course-files", courseFiles),
  ];
  return { title: "Download", contents };
}
