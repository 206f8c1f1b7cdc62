// A finished game, played back at the server's pace.

/** @import { Playing } from "./main.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Message } from "./types.js" */
import { currentReplay } from "../addresses.js";
import { draw, dress } from "../dom.js";
import { clockText } from "../parts.js";
import { loadPreference } from "../preferences.js";
import { ReplayBar } from "../replay-bar.js";
import { MatchSocket } from "../socket.js";
import { startMatch } from "../starting.js";
import { isTouchScreen, page, showLost, showTrouble } from "./state.js";
import { FRAME_MS } from "./types.js";

const STEP_FRAMES = Math.ceil(2000 / FRAME_MS);

/** @param {number} frame */
const timeOf = (frame) => clockText(Math.floor((frame * FRAME_MS) / 1000));

function playFromHere() {
  const { position, length } = page.state.bar;
  // At the end there is nothing left to play, so it starts a few seconds before.
  const frame = position < length ? position : Math.max(length - 3 * STEP_FRAMES, 0);
  const wanted = { replay: currentReplay(), frame, name: loadPreference("name") };
  startMatch({ game: "pacman", ...wanted }).catch((error) => showTrouble(error.message));
}

/**
 * @param {Screen} screen
 * @returns {Playing}
 */
export function playReplay(screen) {
  const socket = new MatchSocket("pacman", {
    message: receive,
    lost: showLost,
    back: showTrouble,
    refused: showTrouble,
  });
  const bar = new ReplayBar(page, { step: STEP_FRAMES, describe: timeOf, setPlaying, setSpeed, seek });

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
      page.change({ opening: message });
      if (page.state.showsThoughts) socket.send({ messagetype: "thoughts", on: true });
      bar.show({ length: message.length ?? 0 });
      setSpeed(bar.now.speed);
      setPlaying(bar.now.playing);
      if (bar.now.position > 0) seek(bar.now.position);
    } else if (message.messagetype === "frame") {
      if (message.cut) screen.frames?.skipToNewest();
      bar.show({ position: message.frame, playing: message.status && !message.status.paused });
    }
  }

  function drawControls() {
    const name = page.state.opening?.name;
    const keys = isTouchScreen() ? "" : " Space pauses, ← and → seek, − and + set the speed.";
    const whose = page.state.opening?.pacman ? "ghosts" : "game";
    const stopped = page.state.opening?.stopped ? " It was stopped before its end." : "";
    draw("hint", name ? `A replay of ${name}'s ${whose}.` : "This is a replay.", stopped, keys);
    dress("pause", { hidden: true });
    dress("play-from-here", { hidden: false, onclick: playFromHere });
    draw("bars", bar.view());
  }

  return { socket, curtain: () => undefined, drawControls };
}
