// A finished game, played back at the server's pace.

import { byId, clockText } from "../dom.js";
import { ReplayBar } from "../replay-bar.js";
import { setUpSharing } from "../share.js";
import { MatchSocket } from "../socket.js";
import { Screen, showLost, showNotice } from "./screen.js";
import { FRAME_MS } from "./types.js";

/** @import { Message } from "./types.js" */

const STEP_MS = 2000;

/** @param {number} frame */
const timeOf = (frame) => clockText(Math.floor((frame * FRAME_MS) / 1000));

export function showReplay() {
  const screen = new Screen();
  const socket = new MatchSocket("pacman", {
    message: receive,
    lost: showLost,
    back: () => showNotice(""),
    refused: showNotice,
  });
  const bar = new ReplayBar({ step: Math.ceil(STEP_MS / FRAME_MS), describe: timeOf, setPlaying, setSpeed, seek });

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
  setUpSharing("pacman");
}

/** @param {string} [name] the player's */
function describe(name) {
  const keys = matchMedia("(pointer: coarse)").matches ? "" : " Space pauses, ← and → seek, − and + set the speed.";
  byId("hint").textContent = name ? `A replay of ${name}'s game.${keys}` : `This is a replay.${keys}`;
}
