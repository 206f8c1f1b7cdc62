// Storage can be blocked or full, and a preference is not worth failing for.

/** @param {string} key */
export function recall(key) {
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
export function remember(key, value) {
  try {
    localStorage.setItem(`gamehall-${key}`, value);
  } catch {
    // The choice then lasts as long as the page.
  }
}
