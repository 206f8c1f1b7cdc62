// Sound for both games, made with Web Audio. One mute serves both, and is remembered.

import { loadPreference, savePreference } from "./preferences.js";

/**
 * One note, which may slide to another pitch.
 * @typedef {object} Tone
 * @property {number} hz
 * @property {number} ms
 * @property {number} [toHz]
 * @property {number} [atMs] how long from now it starts
 * @property {OscillatorType} [wave]
 * @property {number} [volume] from 0 to 1
 */

/**
 * A pitch that keeps swinging up and down.
 * @typedef {{hz: number, swingHz: number, swingsPerSecond: number}} Drone
 */

const MASTER_VOLUME = 0.2;
const DRONE_VOLUME = 0.22;

/** @type {boolean | undefined} */
let muted;
/** @type {AudioContext | undefined} */
let context;
/** @type {{voice: OscillatorNode, swing: OscillatorNode, depth: GainNode} | undefined} */
let droning;

/** Returns the audio context if sound may play now. A browser allows none until the player has pressed something. */
function audio() {
  if (isMuted() || navigator.userActivation?.hasBeenActive === false) return undefined;
  if (!context) context = new AudioContext();
  else if (context.state !== "running") {
    // An iPhone that has been locked says "interrupted", and not "suspended".
    context.resume();
    return undefined; // or whatever was asked for meanwhile would all sound at once
  }
  return context;
}

/** @param {Tone[]} tones */
export function playTones(tones) {
  const sound = audio();
  if (!sound) return;
  for (const { hz, ms, toHz = hz, atMs = 0, wave = "triangle", volume = 1 } of tones) {
    const start = sound.currentTime + atMs / 1000;
    const end = start + ms / 1000;
    const voice = new OscillatorNode(sound, { type: wave, frequency: hz });
    voice.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(toHz, end);
    // A note that starts or stops at full volume clicks.
    const loudness = new GainNode(sound, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(volume * MASTER_VOLUME, start + 0.005);
    loudness.gain.linearRampToValueAtTime(0, end);
    voice.connect(loudness).connect(sound.destination);
    voice.start(start);
    voice.stop(end);
  }
}

/**
 * Returns the notes of a tune.
 * @param {number[]} semitones each note's distance from the A at 440 Hz
 * @param {number} stepMs
 * @param {Partial<Tone>} [manner]
 * @returns {Tone[]}
 */
export const tune = (semitones, stepMs, manner = {}) =>
  semitones.map((semitone, i) => ({
    hz: 440 * 2 ** (semitone / 12),
    ms: stepMs * (i === semitones.length - 1 ? 3 : 1.2),
    ...manner,
    atMs: i * stepMs,
  }));

/** @param {Drone} [drone] the one that sounds from now on, or none for quiet */
export function setDrone(drone) {
  const sound = drone && audio();
  if (!sound) {
    droning?.voice.stop();
    droning?.swing.stop();
    droning = undefined;
    return;
  }
  droning ??= startDrone(sound);
  droning.voice.frequency.value = drone.hz;
  droning.depth.gain.value = drone.swingHz;
  droning.swing.frequency.value = drone.swingsPerSecond;
}

/** @param {AudioContext} sound */
function startDrone(sound) {
  const voice = new OscillatorNode(sound, { type: "sine" });
  const swing = new OscillatorNode(sound, { type: "triangle" });
  const depth = new GainNode(sound);
  swing.connect(depth).connect(voice.frequency);
  voice.connect(new GainNode(sound, { gain: DRONE_VOLUME * MASTER_VOLUME })).connect(sound.destination);
  voice.start();
  swing.start();
  return { voice, swing, depth };
}

export function isMuted() {
  muted ??= loadPreference("muted") === "yes";
  return muted;
}

export function toggleMute() {
  muted = !isMuted();
  savePreference("muted", muted ? "yes" : "");
  setDrone();
}

/** Safari lets sound start only in the middle of a press. */
export function wakeSoundOnPress() {
  for (const type of ["pointerup", "keydown"]) addEventListener(type, audio);
}
