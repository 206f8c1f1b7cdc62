// The buttons around the board. On a small screen the secondary ones wait behind one.

import { byId, draw, dress } from "../dom.js";
import { handoutFor } from "../share.js";
import { isMuted, toggleMute } from "../sound.js";
import { offerPuzzle } from "./coach.js";
import { openDialog } from "./dialogs.js";
import { isMyTurn, isPlaying, match, page } from "./match.js";
import { cycleSpeed, speed } from "./motion.js";

async function share() {
  await page.change({ handout: await handoutFor("tactics", offerPuzzle()) });
  byId("copy-watch-link").focus();
}

/** @param {() => void} toggle a setting, which is kept outside the page's state as it outlives the page */
const switching = (toggle) => () => {
  toggle();
  page.change({});
};

/** @param {string} guided the id of the button that the coach points at */
export function drawMenu(guided) {
  const { menuOpen, legal, seat, opponent, round, over, replay, rematch } = match();
  const looks = ["button primary", legal.length === 1 && "only-choice", guided === "end-turn" && "guided"];
  // A new invite starts afresh, so it is offered only until the guest has played a turn.
  const mayInviteAgain = isPlaying() && seat === 1 && opponent === "human" && round <= 1;
  dress("open-menu", { "aria-expanded": menuOpen });
  dress("end-turn", { hidden: !isPlaying(), "aria-disabled": !isMyTurn(), class: looks });
  dress("show-result", { hidden: !over || replay, onclick: () => openDialog("result") });
  draw("show-result", rematch === "theirs" ? "Rematch?" : "Result");
  dress("help", { onclick: () => openDialog("help") });
  dress("mute", { onclick: switching(toggleMute) });
  draw("mute", isMuted() ? "Sound off" : "Sound on");
  dress("speed", { onclick: switching(cycleSpeed) });
  draw("speed-value", `${speed()}×`);
  dress("share", { onclick: share });
  dress("concede", { hidden: !isPlaying(), onclick: () => openDialog("concede") });
  dress("new-invite", { hidden: !mayInviteAgain, onclick: () => openDialog("new-invite") });
}

export function listenToMenu() {
  document.addEventListener("click", async ({ target }) => {
    if (!(target instanceof Element) || target.closest("#speed, #mute")) return; // these show their new value
    const opens = target.id === "open-menu" && !match().menuOpen;
    await page.change({ menuOpen: opens });
    if (opens) byId("help").focus();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !match().menuOpen) return;
    page.change({ menuOpen: false });
    byId("open-menu").focus();
  });
}
