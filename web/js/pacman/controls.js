/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/**
 * Listens for the arrow keys, and for Space or P.
 * @param {(key: string) => void} steer
 * @param {() => void} togglePause
 */
export function listenToKeys(steer, togglePause) {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // Space on a focused button already presses that button.
    const pauses = event.key.toLowerCase() === "p" || (event.key === " " && event.target === document.body);
    if (!ARROWS[event.key] && !pauses) return;
    event.preventDefault();
    if (event.repeat) return;
    if (pauses) togglePause();
    else steer(ARROWS[event.key]);
  });
}
