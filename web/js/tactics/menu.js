// On a small screen the secondary buttons wait behind one.

import { byId } from "../dom.js";

/** @param {boolean} open */
function showMenu(open) {
  byId("open-menu").ariaExpanded = String(open);
  document.body.classList.toggle("menu-open", open);
}

export function setUpMenu() {
  const opener = byId("open-menu");
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || target.closest("#speed, #mute")) return; // these show their new value
    const opens = target === opener && opener.ariaExpanded === "false";
    showMenu(opens);
    if (opens) byId("help").focus();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || opener.ariaExpanded === "false") return;
    showMenu(false);
    opener.focus();
  });
}
