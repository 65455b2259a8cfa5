// Each game's saves and options, in local storage. It alone can be written to while a tab is closing.

import { showMessage } from "./dom.js";
import { tr } from "./words.js";

/** @type {Map<string, string>} what the browser would not take, which lasts for the visit */
const unstored = new Map();

/** @param {string} trouble */
function warnOfStorage(trouble) {
  showMessage(
    "storage",
    `${trouble} ${tr("You can play on. To keep a save, export it from “Save files” in the menu.")}`,
    true,
  );
}

/** @param {string} game */
function prefixOf(game) {
  return `tallow/${encodeURIComponent(game)}/`;
}

/** @returns {Storage | null} */
function browserStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** The first look at storage waits for the browser, which is best done while the game is fetched. */
export function openStorage() {
  browserStorage()?.key(0);
}

/** Tells the player before they have anything to lose. */
export function checkStorage() {
  if (!browserStorage()) warnOfStorage(tr("This browser will not keep saves here."));
}

/**
 * @param {string} game
 * @param {string} name
 */
export function readStored(game, name) {
  const key = prefixOf(game) + name;
  return unstored.get(key) ?? browserStorage()?.getItem(key) ?? null;
}

/** @param {string} game */
export function listStored(game) {
  const prefix = prefixOf(game);
  const keys = new Set([...Object.keys(browserStorage() ?? {}), ...unstored.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/**
 * Writes all the files or, if one does not fit, puts back what was there.
 * @param {Storage} storage
 * @param {[string, string][]} files
 */
function storeAll(storage, files) {
  /** @type {[string, string | null][]} */
  const replaced = [];
  try {
    for (const [key, text] of files) {
      const before = storage.getItem(key);
      storage.setItem(key, text);
      replaced.unshift([key, before]);
    }
    return true;
  } catch {
    for (const [key, before] of replaced) {
      if (before === null) storage.removeItem(key);
      else storage.setItem(key, before);
    }
    return false;
  }
}

/**
 * @param {string} game
 * @param {[string, string][]} files names and texts
 */
export function store(game, files) {
  const storage = browserStorage();
  const wasFull = unstored.size > 0;
  /** @type {[string, string][]} */
  const keyed = files.map(([name, text]) => [prefixOf(game) + name, text]);
  for (const [key, text] of keyed) unstored.set(key, text);
  if (!storage) return;
  if (storeAll(storage, [...unstored])) {
    unstored.clear();
    showMessage("storage", "");
  } else if (storeAll(storage, keyed)) {
    for (const [key] of keyed) unstored.delete(key);
  } else if (!wasFull || !keyed.some(([key]) => key.endsWith("/autosave.json"))) {
    warnOfStorage(tr("This browser's storage is full, so new saves last only until you leave."));
  }
}

/**
 * Deletes a file with its backup.
 * @param {string} game
 * @param {string} name
 */
export function removeStored(game, name) {
  for (const key of [name, `${name}.bak`].map((file) => prefixOf(game) + file)) {
    unstored.delete(key);
    browserStorage()?.removeItem(key);
  }
  store(game, []);
}
