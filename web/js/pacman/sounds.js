// What Pac-Man sounds like.

import { playTones, setDrone, tune } from "../sound.js";

let bites = 0;

export const sounds = {
  start: () => playTones(tune([-9, -2, 3, -2, 5, 3, 7, 10, 7, 15], 130, { wave: "square", volume: 0.45 })),

  /** Bites go down and up by turns. */
  bite() {
    bites++;
    const [hz, toHz] = bites % 2 === 0 ? [480, 190] : [190, 480];
    playTones([{ hz, toHz, ms: 95 }]);
  },

  ghostEaten: () => playTones([{ hz: 140, toHz: 1500, ms: 380, wave: "sawtooth", volume: 0.5 }]),

  death() {
    const falls = [0, 1, 2, 3, 4].map((step) => ({
      hz: 760 - 110 * step,
      toHz: 520 - 90 * step,
      atMs: 170 * step,
      ms: 190,
    }));
    playTones([...falls, { hz: 110, toHz: 45, atMs: 900, ms: 300, wave: "square", volume: 0.5 }]);
  },

  cleared: () => playTones(tune([3, 7, 10, 15], 90, { wave: "square", volume: 0.45 })),

  won: () => playTones(tune([3, 7, 10, 15, 10, 12, 17, 19, 22, 27], 110, { wave: "square", volume: 0.45 })),

  /** @param {number} eaten the share of the level's pellets that has gone, which raises the siren */
  siren: (eaten) => setDrone({ hz: 380 + 420 * eaten, swingHz: 90, swingsPerSecond: 1.8 + 1.8 * eaten }),

  fright: () => setDrone({ hz: 230, swingHz: 110, swingsPerSecond: 7.5 }),

  quiet: () => setDrone(),
};
