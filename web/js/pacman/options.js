// The buttons that a live game and a replay share: the sound, and the ghosts' thinking.

/** @import { MatchSocket } from "../socket.js" */
/** @import { Screen } from "./screen.js" */
import { byId } from "../dom.js";
import { loadPreference, savePreference } from "../preferences.js";
import { setUpMute } from "../sound.js";

/**
 * @param {Screen} screen
 * @param {MatchSocket} socket
 * @returns {() => void} to call on each new connection, which has to be told again
 */
export function setUpOptions(screen, socket) {
  const button = byId("thoughts");
  const tellServer = () => socket.send({ messagetype: "thoughts", on: screen.showsThoughts });
  screen.showsThoughts = loadPreference("thoughts") === "yes";
  button.ariaPressed = String(screen.showsThoughts);
  button.addEventListener("click", () => {
    screen.showsThoughts = !screen.showsThoughts;
    button.ariaPressed = String(screen.showsThoughts);
    savePreference("thoughts", screen.showsThoughts ? "yes" : "");
    tellServer();
  });
  setUpMute(byId("mute"));
  // Until now the art was loading, and a press would have been lost.
  for (const each of document.querySelectorAll("nav button")) each.removeAttribute("disabled");
  // After a click with the mouse, Space must go back to pausing, and not press that button again.
  for (const each of document.querySelectorAll("nav button:not(#share)")) {
    each.addEventListener("pointerup", () => /** @type {HTMLElement} */ (each).blur());
  }
  return () => {
    if (screen.showsThoughts) tellServer();
  };
}
