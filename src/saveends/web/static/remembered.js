// What a browser remembers between visits. Where it blocks storage, that lasts for this visit.
// Not a module, because the theme needs it before the first paint.

const remembered = (() => {
  try {
    localStorage.getItem("theme");
    return localStorage;
  } catch {
    const items = new Map();
    return {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, value) => items.set(key, value),
      removeItem: (key) => items.delete(key),
    };
  }
})();
