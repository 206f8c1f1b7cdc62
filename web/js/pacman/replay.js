// A finished game, played back at the server's pace.

import { currentReplay } from "../addresses.js";
import { startMatch } from "../api.js";
import { byId, clockText } from "../dom.js";
import { loadPreference } from "../preferences.js";
import { ReplayBar } from "../replay-bar.js";
import { setUpSharing } from "../share.js";
import { MatchSocket } from "../socket.js";
import { newBotNotes } from "./notes.js";
import { setUpOptions } from "./options.js";
import { showLost, showNotice } from "./readouts.js";
import { Screen } from "./screen.js";
import { FRAME_MS } from "./types.js";

/** @import { Message } from "./types.js" */

const STEP_FRAMES = Math.ceil(2000 / FRAME_MS);

/** @param {number} frame */
const timeOf = (frame) => clockText(Math.floor((frame * FRAME_MS) / 1000));

export function showReplay() {
  const notes = newBotNotes();
  const screen = new Screen((frame) => notes.show(frame.frame));
  const socket = new MatchSocket("pacman", {
    message: receive,
    lost: showLost,
    back: () => showNotice(""),
    refused: showNotice,
  });
  const restoreOptions = setUpOptions(screen, socket);
  const bar = new ReplayBar({ step: STEP_FRAMES, describe: timeOf, setPlaying, setSpeed, seek });

  /** @param {boolean} playing */
  function setPlaying(playing) {
    socket.send({ messagetype: playing ? "resume" : "pause" });
  }

  /** @param {number} speed */
  function setSpeed(speed) {
    if (screen.frames) screen.frames.rate = speed;
    socket.send({ messagetype: "speed", speed });
  }

  /** @param {number} frame */
  function seek(frame) {
    socket.send({ messagetype: "seek", frame });
  }

  /** @param {Message} message */
  function receive(message) {
    screen.receive(message);
    if (message.messagetype === "view") {
      // Every socket starts from the beginning, so one that replaces another is told where that was.
      describe(message.name);
      restoreOptions();
      bar.show({ length: message.length ?? 0 });
      setSpeed(bar.speed);
      setPlaying(bar.playing);
      if (bar.position > 0) seek(bar.position);
    } else if (message.messagetype === "frame") {
      if (message.cut) screen.frames?.skipToNewest();
      bar.show({ position: message.frame, playing: message.status && !message.status.paused });
    }
  }

  byId("pause").hidden = true;
  byId("play-from-here").hidden = false;
  byId("play-from-here").addEventListener("click", () => {
    // At the end there is nothing left to play, so it starts a few seconds before.
    const frame = bar.position < bar.length ? bar.position : Math.max(bar.length - 3 * STEP_FRAMES, 0);
    const wanted = { replay: currentReplay(), frame, name: loadPreference("name") };
    startMatch({ game: "pacman", ...wanted }).catch((error) => showNotice(error.message));
  });
  setUpSharing("pacman");
}

/** @param {string} [name] the player's */
function describe(name) {
  const keys = matchMedia("(pointer: coarse)").matches ? "" : " Space pauses, ← and → seek, − and + set the speed.";
  byId("hint").textContent = name ? `A replay of ${name}'s game.${keys}` : `This is a replay.${keys}`;
}
