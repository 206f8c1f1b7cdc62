// Plays random games through boardgame.io's reducer, with no client, server or storage around it, and prints
// {"games","steps","choices","cpuSeconds","perCpuSecond"}. Start-up and the compiler's warm-up are not counted.
//
//   NODE_ENV=production node playouts.js [CPU-SECONDS]

import { Tactics } from "./game.js";
import { randomPlayer } from "./random.js";

const WARM_UP_SECONDS = 2;

if (process.env.NODE_ENV !== "production") {
  console.error("Set NODE_ENV=production, or boardgame.io spends time on checks that a deployment skips.");
  process.exit(2);
}

const play = randomPlayer(Tactics);

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Plays whole games until some CPU time has gone. @param {number} seconds */
function playFor(seconds) {
  const start = cpuSeconds();
  const total = { games: 0, steps: 0, choices: 0 };
  while (cpuSeconds() - start < seconds) {
    play((_, choices) => {
      total.steps++;
      total.choices += choices;
    });
    total.games++;
  }
  const spent = cpuSeconds() - start;
  return { ...total, cpuSeconds: spent, perCpuSecond: Math.round(total.steps / spent) };
}

playFor(WARM_UP_SECONDS);
console.log(JSON.stringify(playFor(Number(process.argv[2] ?? 3))));
