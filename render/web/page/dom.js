// The page's elements, and what it has to tell the player.

import { tr } from "./words.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const stage = element("stage", HTMLElement);

/**
 * @param {string} label
 * @param {() => void} press
 */
export function button(label, press) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick: press });
}

/** @param {string} text */
function paragraph(text) {
  return Object.assign(document.createElement("p"), { dir: "auto", textContent: text });
}

/** @type {Map<string, HTMLElement>} */
const messages = new Map();

/**
 * Shows a message in place of the last on its topic.
 * @param {string} topic
 * @param {string} text "" takes it away
 * @param {boolean} [closable]
 */
export function showMessage(topic, text, closable = false) {
  if (messages.get(topic)?.firstChild?.textContent === text) return;
  messages.get(topic)?.remove();
  messages.delete(topic);
  if (!text) return;
  const message = paragraph(text);
  if (closable) message.append(button(tr("OK"), () => showMessage(topic, "")));
  messages.set(topic, element("messages", HTMLElement).appendChild(message));
}

/**
 * Hides the game behind the reason why it is not playing.
 * @param {string} reason
 * @param {{again?: boolean, fault?: boolean}} [manner] again offers to load the page again
 */
export function showCover(reason, { again = false, fault = false } = {}) {
  element("cover", HTMLElement).hidden = false;
  element("progress", HTMLElement).hidden = true;
  Object.assign(element("reason", HTMLElement), { textContent: reason, className: fault ? "fault" : "" });
  const restart = Object.assign(element("again", HTMLElement), { hidden: !again, onclick: () => location.reload() });
  restart.focus();
}

/**
 * Adds to what a screen reader hears of the story.
 * @param {string} line
 */
export function transcribe(line) {
  const keptLines = 200;
  const transcript = element("transcript", HTMLElement);
  transcript.append(paragraph(line));
  if (transcript.childElementCount > keptLines) transcript.firstChild?.remove();
}

/**
 * Tells a screen reader where the focus is.
 * @param {string} text
 */
export function announce(text) {
  element("announcement", HTMLElement).replaceChildren(paragraph(text));
}
