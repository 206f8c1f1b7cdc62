// Gives Node the few browser globals that the pages' logic reads. Import it before any module of a page.

/** As in a browser, the items are the object's own keys. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** Makes some of storage's methods throw, and returns the function that ends that. */
export function blockStorage(methods) {
  const usual = Object.getOwnPropertyDescriptors(Storage.prototype);
  for (const method of methods) {
    Storage.prototype[method] = () => {
      throw new Error("blocked");
    };
  }
  return () => Object.defineProperties(Storage.prototype, usual);
}

/** Opens a new, empty browser at an address. */
export function openBrowser(address = "http://localhost/") {
  const globals = {
    location: new URL(address),
    localStorage: new Storage(),
    sessionStorage: new Storage(),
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
