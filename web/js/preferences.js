// Storage can be blocked or full, and a preference is not worth failing for.

/** @param {string} key */
export function loadPreference(key) {
  try {
    return localStorage.getItem(`gamehall-${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function savePreference(key, value) {
  try {
    localStorage.setItem(`gamehall-${key}`, value);
  } catch {
    // The choice then lasts as long as the page.
  }
}
