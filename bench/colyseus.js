// Colyseus's side of the load benchmark: a room in which a player and four chasers move about a maze, and a patch is
// sent for each frame. It has no modes, lives, rewinding or log, so it does less for each frame than gamehall.
// It listens on a free port of loopback, and prints its URL.

import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const FRAME_MILLIS = 34;
const CELL = 16;
const SPEED = 2;
const COLUMNS = 27;
const ROWS = 31;
const WAYS = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

const Mover = schema({ x: "int16", y: "int16", way: "uint8" });
const Board = schema({ frame: "uint32", score: "uint32", eaten: ["uint16"], movers: [Mover] });

/** The maze is a lattice of corridors. @type {(column: number, row: number) => boolean} */
const isOpen = (column, row) =>
  column >= 0 && column < COLUMNS && row >= 0 && row < ROWS && (column % 2 === 0 || row % 2 === 0);

/** @type {(mover: {x: number, y: number}, way: number) => boolean} */
const canGo = ({ x, y }, way) => isOpen(x / CELL + WAYS[way][0], y / CELL + WAYS[way][1]);

class Maze extends Room {
  state = new Board({ frame: 0, score: 0 });
  key = 1;
  /** @type {Set<number>} */
  eaten = new Set();

  /** @override */
  onCreate() {
    for (let i = 0; i < 5; i++) this.state.movers.push(new Mover({ x: 6 * i * CELL, y: 6 * i * CELL, way: 1 }));
    this.onMessage("key", (_, way) => {
      this.key = way & 3;
    });
    // One timer for both the frame and its patch costs less than one each.
    this.patchRate = null;
    this.setSimulationInterval(() => {
      this.step();
      this.broadcastPatch();
    }, FRAME_MILLIS);
  }

  step() {
    this.state.frame++;
    this.state.movers.forEach((mover, i) => {
      if (mover.x % CELL === 0 && mover.y % CELL === 0) {
        if (i === 0) this.eat((mover.y / CELL) * COLUMNS + mover.x / CELL);
        const way = i === 0 ? this.key : this.chase(mover);
        if (canGo(mover, way)) mover.way = way;
        if (!canGo(mover, mover.way)) return;
      }
      mover.x += SPEED * WAYS[mover.way][0];
      mover.y += SPEED * WAYS[mover.way][1];
    });
  }

  /** @param {number} cell */
  eat(cell) {
    if (this.eaten.has(cell)) return;
    this.eaten.add(cell);
    this.state.eaten.push(cell);
    this.state.score += 100;
  }

  /** Returns the open way that leads nearest the player, without going back. @param {InstanceType<typeof Mover>} ghost */
  chase(ghost) {
    const player = this.state.movers[0];
    let [best, least] = [ghost.way, Number.POSITIVE_INFINITY];
    WAYS.forEach(([x, y], way) => {
      const distance = (ghost.x + x * CELL - player.x) ** 2 + (ghost.y + y * CELL - player.y) ** 2;
      if (way !== (ghost.way + 2) % 4 && canGo(ghost, way) && distance < least) [best, least] = [way, distance];
    });
    return best;
  }
}

const listener = createServer();
const transport = new WebSocketTransport({ server: listener });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("maze", Maze);
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (listener.address()).port}`);
