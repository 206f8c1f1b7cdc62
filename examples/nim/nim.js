// Nim's page. The socket says how the heap stands, and each button posts an action.

/** @import { Heap } from "./status.js" */
import { currentMatch, currentReplay } from "./static/js/addresses.js";
import { byId } from "./static/js/dom.js";
import { tokenFor } from "./static/js/seats.js";
import { statusOf } from "./status.js";

const token = tokenFor("nim", currentMatch());
const buttons = document.querySelectorAll("button");
let seq = 0;

/** @param {{seat: number, heap: Heap}} message */
function draw({ seat, heap }) {
  const mySeat = currentReplay() ? 0 : seat;
  const isMyTurn = heap.winner === 0 && !heap.stopped && heap.turn === mySeat;
  seq = heap.seq;
  byId("stones").textContent = "● ".repeat(heap.stones);
  byId("stones").ariaLabel = `${heap.stones} stones`;
  byId("status").textContent = statusOf(heap, mySeat);
  for (const button of buttons) button.disabled = !isMyTurn || Number(button.value) > heap.stones;
}

function connect() {
  const query = new URLSearchParams(currentReplay() ? { replay: currentReplay() } : { match: currentMatch(), token });
  const socket = new WebSocket(new URL(`nimws?${query}`, location.href.replace(/^http/, "ws")));
  socket.onmessage = (event) => draw(JSON.parse(event.data));
  socket.onclose = () => {
    byId("status").textContent = "Connecting again…";
    setTimeout(connect, 1000);
  };
}

for (const button of buttons) {
  // The socket brings the new heap. The seq makes a double click count once.
  button.onclick = () =>
    fetch(`api/matches/${currentMatch()}/actions`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify({ seq, action: button.value }),
    });
}
connect();
