// What a bot printed for each of its decisions, shown beside the board.

/** @import { Page } from "./page.js" */
import { currentMatch, currentReplay, parameter } from "./addresses.js";
import { request } from "./api.js";
import { draw, dress, view } from "./dom.js";

/** @typedef {{input: number, seat: number, seatOrFrame: number, answer: string, text: string, remark?: boolean}} Note */

const LOOK_EVERY_MS = 400;
const MOST_SHOWN = 40;

/**
 * Fetches a replay's notes, or keeps fetching a live game's. Only "gamehall bot try" has those, and its link says so.
 * @param {Pick<Page<{notes?: Note[]}>, "state" | "change">} page
 */
export async function followNotes(page) {
  if (!currentReplay() && !parameter("notes")) return;
  const id = encodeURIComponent(currentReplay() || currentMatch());
  const known = page.state.notes ?? [];
  const found = await request(`api/matches/${id}/notes?after=${known.length}`).catch(() => undefined);
  if (!page.state.notes || found?.notes?.length) page.change({ notes: known.concat(found?.notes ?? []) });
  if (!currentReplay()) setTimeout(() => followNotes(page), LOOK_EVERY_MS);
}

/**
 * Returns the notes to show, the newest first. Those of one moment, as when both bots crash, are in seat order.
 * @param {Note[]} notes
 * @param {(note: Note) => boolean} isDue
 */
export function latestNotes(notes, isDue) {
  const count = notes.findLastIndex(isDue) + 1;
  const latest = notes.slice(Math.max(count - MOST_SHOWN, 0), count).reverse();
  return latest.sort((a, b) => b.input - a.input || a.seat - b.seat);
}

/**
 * Names a note's bot and its answer, in a game for two.
 * @param {Note} note
 * @param {string[]} labels what the players are called, by seat
 */
export function headingForTwo({ seat, seatOrFrame, answer }, labels) {
  // An older replay's note has no seat, but its answer has.
  if (answer) return `${labels[seatOrFrame - 1]}: ${answer}`;
  return `${labels[seat - 1] ?? "A bot"}: its last words`;
}

/**
 * Draws the page's #notes, the newest first. It stays hidden in a game that has none.
 * @param {Note[] | undefined} notes
 * @param {(note: Note) => boolean} isDue whether the game on show has got as far as a note
 * @param {(note: Note) => string} headingOf
 */
export function drawNotes(notes, isDue, headingOf) {
  const entries = latestNotes(notes ?? [], isDue).map((note) =>
    note.remark
      ? view("li", { class: "remark" }, note.text)
      : view("li", {}, view("b", {}, headingOf(note)), view("pre", {}, note.text)),
  );
  dress("notes", { hidden: !notes || (Boolean(currentReplay()) && notes.length === 0) });
  draw("notes-list", entries);
}
