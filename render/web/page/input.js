// The mouse, a finger and gamepads, as the game's events.

import { stage } from "./dom.js";
import { gamePoint } from "./screen.js";

/**
 * A scene.Event.
 * @typedef {{kind: string, name?: string, position?: string, x?: number, y?: number,
 *   shift?: boolean, control?: boolean, alt?: boolean, repeat?: boolean}} GameEvent
 */

const MOUSE_BUTTONS = ["left", "middle", "right"];
/** How far a trackpad scrolls for one notch of a wheel, in pixels. */
const NOTCH = 40;

/** The buttons of a standard gamepad, by number. */
const PAD_BUTTONS = "a b x y l r l2 r2 back start - - up down left right".split(" ");
/** A stick counts as pressed past the first and as released within the second, so it cannot chatter. */
const [STICK_PRESS, STICK_RELEASE] = [0.5, 0.3];
/** A held direction repeats, like a key; in ticks. */
const [REPEAT_DELAY, REPEAT_EVERY] = [24, 6];

/** @type {GameEvent[]} */
const queued = [];
let pointer = { x: -1, y: -1 };
/** Whether the game takes touches. If not, the browser makes mouse events of them. */
let takesTouch = false;
/** @type {Map<string, number>} the ticks until each of the pads' held keys repeats */
const padKeys = new Map();

/**
 * A run of movements becomes one.
 * @param {GameEvent} event
 */
export function queue(event) {
  if (event.kind === "move" && queued.at(-1)?.kind === "move") queued.pop();
  queued.push({ ...pointer, ...event });
}

/**
 * Returns the events since the last call.
 * @param {number} ticks how many have passed
 */
export function takeEvents(ticks) {
  pollPads(ticks);
  return queued.splice(0);
}

/** @param {() => void} takeFocus */
export function listenToPointer(takeFocus) {
  /** @param {MouseEvent} event */
  const point = (event) => {
    const before = pointer;
    pointer = gamePoint(event);
    if (pointer.x !== before.x || pointer.y !== before.y) queue({ kind: "move" });
  };
  // Pointer events tell only of the first button to go down, and mouse events of each.
  stage.addEventListener("mousemove", point);
  stage.addEventListener("mousedown", (event) => {
    event.preventDefault();
    takeFocus();
    point(event);
    if (MOUSE_BUTTONS[event.button]) queue({ kind: "click", name: MOUSE_BUTTONS[event.button] });
  });
  addEventListener("mouseup", (event) => {
    if (MOUSE_BUTTONS[event.button]) queue({ kind: "release", name: `mouse_${MOUSE_BUTTONS[event.button]}` });
  });
  stage.addEventListener("mouseleave", () => {
    pointer = { x: -1, y: -1 };
    queue({ kind: "move" });
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());

  let scrolled = 0;
  /** @param {WheelEvent} event */
  const scroll = (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * NOTCH;
    if (Math.abs(scrolled) < NOTCH) return;
    queue({ kind: "wheel", name: scrolled < 0 ? "up" : "down" });
    scrolled = 0;
  };
  stage.addEventListener("wheel", scroll, { passive: false });

  for (const name of /** @type {const} */ (["down", "move", "up", "cancel"])) {
    stage.addEventListener(`pointer${name}`, (event) => {
      if (takesTouch && event.pointerType === "touch" && event.isPrimary)
        queue({ kind: "touch", name, ...gamePoint(event) });
    });
  }
  stage.addEventListener("touchend", (event) => takesTouch && event.cancelable && event.preventDefault());
}

/** @param {{touch: boolean, hideCursor: boolean}} state */
export function suitPointer({ touch, hideCursor }) {
  takesTouch = touch;
  stage.style.cursor = hideCursor ? "none" : "";
}

/** @returns {(Gamepad | null)[]} */
function gamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // A frame may be denied them.
  }
}

/** @param {number} ticks */
function pollPads(ticks) {
  /** @type {Set<string>} */
  const held = new Set();
  for (const pad of gamepads()) {
    pad?.buttons.forEach(({ pressed }, i) => {
      if (pressed && (PAD_BUTTONS[i] ?? "-") !== "-") held.add(`pad_${PAD_BUTTONS[i]}`);
    });
    const [x = 0, y = 0] = pad?.axes ?? [];
    for (const [name, push] of Object.entries({ pad_left: -x, pad_right: x, pad_up: -y, pad_down: y })) {
      if (push > (padKeys.has(name) ? STICK_RELEASE : STICK_PRESS)) held.add(name);
    }
  }
  for (const name of padKeys.keys()) {
    if (!held.has(name) && padKeys.delete(name)) queue({ kind: "release", name });
  }
  for (const name of held) {
    const [repeat, left] = [padKeys.has(name), (padKeys.get(name) ?? 0) - ticks];
    const due = !repeat || (left <= 0 && /up|down|left|right/.test(name));
    if (due) queue({ kind: "key", name, repeat });
    padKeys.set(name, !due ? left : repeat ? REPEAT_EVERY : REPEAT_DELAY);
  }
}
