/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/**
 * Listens for the arrow keys, for Space or P, and for Enter or any other letter.
 * @param {{steer: (key: string) => void, togglePause: () => void, other: () => void}} actions
 */
export function listenToKeys({ steer, togglePause, other }) {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    const { key } = event;
    // Space and Enter on a focused button already press that button.
    if ((key === " " || key === "Enter") && event.target !== document.body) return;
    const pauses = key.toLowerCase() === "p" || key === " ";
    if (ARROWS[key] || pauses) event.preventDefault();
    if (event.repeat) return;
    if (pauses) togglePause();
    else if (ARROWS[key]) steer(ARROWS[key]);
    else if (key.length === 1 || key === "Enter") other();
  });
}

/** How far a finger must travel, in CSS pixels, to mean a direction. */
const SWIPE = 18;

/**
 * Returns the key that a finger's movement means, or "" if it is too short to tell.
 * @param {number} across
 * @param {number} down
 */
export function swipeDirection(across, down) {
  if (Math.hypot(across, down) < SWIPE) return "";
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}

/**
 * Steers as soon as a finger has gone far enough, so one touch can make many turns.
 * @param {HTMLElement} surface
 * @param {(key: string) => void} steer
 */
export function listenToSwipes(surface, steer) {
  /** @type {{x: number, y: number, key?: string} | undefined} */
  let from;
  surface.addEventListener("pointerdown", ({ x, y }) => {
    from = { x, y };
  });
  surface.addEventListener("pointermove", ({ x, y, buttons }) => {
    if (!from || buttons === 0) return;
    const key = swipeDirection(x - from.x, y - from.y);
    if (!key) return;
    if (key !== from.key) steer(key);
    from = { x, y, key };
  });
}
