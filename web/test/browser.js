// Gives Node the few browser globals that the pages' logic reads. Import it before any module of a page.

function storage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
  };
}

/** Opens a new, empty browser at an address. */
export function openBrowser(address = "http://localhost/") {
  const globals = {
    location: new URL(address),
    localStorage: storage(),
    sessionStorage: storage(),
    window: { name: "" },
    document: { hidden: false, cookie: "" },
    addEventListener() {},
    matchMedia: () => ({ matches: false }),
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
}

openBrowser();
