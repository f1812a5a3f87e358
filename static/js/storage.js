// Storage can be blocked, full or damaged, and none of that may stop a game. docs/browser.md lists the keys.

/** @param {"localStorage" | "sessionStorage"} area */
function store(area) {
  /** What the browser would not keep, for as long as the page lives. @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @param {string} key @returns {unknown} */
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(window[area].getItem(`quickhit.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key */
    text(key) {
      const value = this.get(key);
      return typeof value === "string" ? value : "";
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      try {
        window[area].setItem(`quickhit.${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
    /** @param {string[]} kept */
    clear(kept) {
      unsaved.clear();
      try {
        for (const key of Object.keys(window[area])) {
          const [owner, name] = key.split(".");
          if (owner === "quickhit" && !kept.includes(name)) window[area].removeItem(key);
        }
      } catch {
        // Blocked storage holds nothing.
      }
    },
  };
}

export const device = store("localStorage");
export const tab = store("sessionStorage");
