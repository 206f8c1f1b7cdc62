// The player has one name, with a field for it in each half of the lobby.

import { loadPreference, savePreference } from "../preferences.js";

/** @type {NodeListOf<HTMLInputElement>} */
const fields = document.querySelectorAll("[autocomplete=nickname]");

export const chosenName = () => fields[0].value.trim();

for (const field of fields) {
  field.value ||= loadPreference("name");
  field.addEventListener("input", () => {
    for (const other of fields) if (other !== field) other.value = field.value;
    savePreference("name", chosenName());
  });
}
