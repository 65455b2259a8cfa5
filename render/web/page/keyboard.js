// Keys, by the names that the desktop gives them, and text from input methods and phones' keyboards.

import { element, stage } from "./dom.js";
import { queue } from "./input.js";

/** @type {Record<string, string>} */
const KEY_NAMES = {
  " ": "space",
  Enter: "return",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

/** @type {Record<string, string>} */
const KEY_POSITIONS = {
  ...KEY_NAMES,
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

const LAST_LATIN = 0x24f;

/** An unseen field, since a browser composes text and shows a phone's keyboard only for one. */
const field = element("typed", HTMLInputElement);
/** What the game has been sent of the field's text. */
let sentText = "";
let [typing, paused] = [false, false];
/** @type {Map<string, import("./input.js").GameEvent>} by the key's code, since Shift may change its name */
const heldKeys = new Map();

/** @param {string} code */
function positionOf(code) {
  const plain = code.replace(/^(Key|Digit)/, "").replace(/^Numpad/, "keypad_");
  return KEY_POSITIONS[code] ?? plain.replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, modifierName).toLowerCase();
}

/**
 * @param {string} _
 * @param {string} key
 * @param {string} side
 */
function modifierName(_, key, side) {
  return `${side}_${key.replace("Control", "ctrl").replace("Meta", "gui")}`;
}

/**
 * Names a key by what is printed on it. Digits go by position, since some layouts shift them,
 * and so do letters on layouts that have no Latin ones.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, location }) {
  const foreign = [...key].length === 1 && (key.codePointAt(0) ?? 0) > LAST_LATIN;
  const sided = location === KeyboardEvent.DOM_KEY_LOCATION_LEFT || location === KeyboardEvent.DOM_KEY_LOCATION_RIGHT;
  const byPosition = foreign || sided || key === "Dead" || /^(Digit|Numpad)\d$/.test(code);
  return byPosition && code ? positionOf(code).replace("keypad_", "") : (KEY_NAMES[key] ?? key.toLowerCase());
}

function emptyField() {
  field.value = sentText = "";
}

/** Brings the game's line into step with the field, in which a word may be rewritten as it is composed. */
function sendField() {
  const [before, now] = [[...sentText], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === now[same]) same++;
  for (let i = same; i < before.length; i++) {
    queue({ kind: "key", name: "backspace" });
    queue({ kind: "release", name: "backspace" });
  }
  for (const name of now.slice(same)) queue({ kind: "text", name });
  sentText = field.value;
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const composing = event.isComposing || event.key === "Process" || event.key === "Unidentified";
  if (composing || (event.key === "Backspace" && field.value !== "")) return;
  const name = nameOf(event);
  const graph = event.getModifierState("AltGraph");
  const control = (event.ctrlKey || event.metaKey) && !graph;
  const alt = event.altKey && !graph;
  if (name === "f8") {
    event.preventDefault();
    return element("command", HTMLElement).focus();
  }
  if (name === "tab" && paused) return; // From a menu, Tab leaves the game.
  const key = { name, position: positionOf(event.code), shift: event.shiftKey, control, alt };
  heldKeys.set(event.code, { kind: "release", ...key });
  queue({ kind: "key", ...key, repeat: event.repeat });
  const printable = ([...event.key].length === 1 || event.key === "Dead") && !control;
  if (printable && event.target === field) return; // Its text comes by way of the field.
  if (printable && typing && !alt && event.key !== "Dead") queue({ kind: "text", name: event.key });
  const forBrowser = (control && name !== "z") || (alt && name !== "return");
  if (!forBrowser) event.preventDefault();
  if (name === "return") emptyField();
}

/** @param {string} code */
function releaseKey(code) {
  const release = heldKeys.get(code);
  if (release && heldKeys.delete(code)) queue(release);
}

export function listenToKeys() {
  // The body has the focus when a button that had it has gone.
  addEventListener("keydown", (event) => {
    if (event.target === document.body || event.target === stage || event.target === field) pressKey(event);
  });
  addEventListener("keyup", (event) => {
    // A Mac sends no keyup for what is let go of under Command.
    for (const code of event.key === "Meta" ? heldKeys.keys() : [event.code]) releaseKey(code);
  });
  addEventListener("blur", () => [...heldKeys.keys()].forEach(releaseKey));
  field.addEventListener("input", sendField);
  // An iPhone lays its keyboard over the page, which has to make room by itself.
  visualViewport?.addEventListener("resize", () => {
    stage.style.height = document.activeElement === field && visualViewport ? `${visualViewport.height}px` : "";
  });
  field.addEventListener("blur", () => stage.style.removeProperty("height"));
  element("keyboard", HTMLElement).addEventListener("click", () => field.focus());
}

const byTouch = matchMedia("(pointer: coarse)");

/** Gives the game the keys. A phone's keyboard would cover the picture, so it comes only when asked for. */
export function focusGame() {
  const wanted = typing && (!byTouch.matches || document.activeElement === field) ? field : stage;
  wanted.focus({ preventScroll: true });
}

/** @param {{typing: boolean, paused: boolean}} state */
export function suitKeyboard(state) {
  const changed = state.typing !== typing;
  ({ typing, paused } = state);
  element("keyboard", HTMLElement).hidden = !typing || !byTouch.matches;
  if (!changed) return;
  emptyField();
  if (document.hasFocus() && stage.contains(document.activeElement)) focusGame();
}
