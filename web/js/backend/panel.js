import { byId, element, setText } from "../dom.js";
import { badge } from "../tactics/card-face.js";

/** A player's health and mana. */
export class Panel {
  #health = badge("health", 0);
  #mana = element("b", {}, "0 mana");

  /** @param {number} seat */
  constructor(seat) {
    const name = element("span", { class: "name" }, `Player ${seat}`);
    const life = element("span", { class: "life", title: "Health" }, this.#health);
    const mana = element("span", { class: "mana" }, this.#mana);
    byId(`player-${seat}`).append(name, life, mana);
  }

  /** @param {number} health */
  setHealth(health) {
    setText(this.#health, health);
  }

  /** @param {number} mana */
  setMana(mana) {
    setText(this.#mana, `${mana} mana`);
  }
}
