// What the page adds to the game's own menus: full screen, save files and a line for commands.

import { button, element, showMessage } from "./dom.js";
import { focusGame } from "./keyboard.js";
import { removeStored } from "./storage.js";
import { tr } from "./words.js";

/** @typedef {{file: string, label: string, text: string}} StoredFile */

const LARGEST_SAVE = 64 << 20;

let fullScreenWanted = false;
/** @type {(order: import("./main.js").Order) => void} */
let sendOrder;

/** A browser refuses unless the player has just pressed something, so it is asked again at each press. */
function askForFullScreen() {
  if (!fullScreenWanted || document.fullscreenElement || navigator.userActivation?.isActive === false) return;
  document.documentElement.requestFullscreen({ navigationUI: "hide" }).catch(() => {});
}

/** @param {{fullScreen: boolean, paused: boolean, closed: boolean}} state */
export function suitPanel({ fullScreen, paused, closed }) {
  element("open-saves", HTMLElement).hidden = !paused || closed;
  element("full-screen", HTMLElement).hidden = !paused || closed || !document.fullscreenEnabled;
  if (fullScreen === fullScreenWanted) return;
  if (fullScreen && !document.fullscreenEnabled) {
    showMessage("full screen", tr("This browser does not allow full screen here."), true);
    return sendOrder({ kind: "fullScreen", on: false });
  }
  fullScreenWanted = fullScreen;
  if (!fullScreen && document.fullscreenElement) document.exitFullscreen();
  askForFullScreen();
}

/** @param {StoredFile} stored */
function exportFile({ file, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: file.replace(/.*\//, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} game
 * @param {StoredFile[]} files
 * @param {string} outcome
 */
export function showSaves(game, files, outcome) {
  const rows = files.map((stored) => {
    const label = Object.assign(document.createElement("span"), { dir: "auto", textContent: stored.label });
    const keep = button(tr("Export"), () => exportFile(stored));
    const remove = button(tr("Delete"), () => {
      if (remove.textContent === tr("Delete")) {
        remove.textContent = tr("Delete for good");
        return;
      }
      removeStored(game, stored.file);
      row.remove();
    });
    const row = document.createElement("li");
    row.append(label, keep, remove);
    return row;
  });
  element("save-list", HTMLElement).replaceChildren(...rows);
  element("outcome", HTMLElement).textContent = outcome || (files.length > 0 ? "" : tr("There are no saves yet."));
  const dialog = element("saves", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

/** @param {File} file */
function importFile(file) {
  /** @param {string} reason */
  const refuse = (reason) => {
    element("outcome", HTMLElement).textContent = tr("{name} was not imported: {reason}.", { name: file.name, reason });
  };
  if (file.size > LARGEST_SAVE) return refuse(tr("it is larger than the limit of {n} MB", { n: LARGEST_SAVE >> 20 }));
  const reader = new FileReader();
  reader.onerror = () => refuse(tr("it cannot be read"));
  reader.onload = () => {
    const data = String(reader.result).split(";base64,")[1] ?? "";
    sendOrder({ kind: "import", name: file.name, data });
  };
  reader.readAsDataURL(file);
}

/** @param {(order: import("./main.js").Order) => void} send */
export function listenToPanel(send) {
  sendOrder = send;
  for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, askForFullScreen);
  document.addEventListener("fullscreenchange", () => {
    if (fullScreenWanted && !document.fullscreenElement) {
      fullScreenWanted = false;
      send({ kind: "fullScreen", on: false });
    }
  });
  element("full-screen", HTMLElement).addEventListener("click", () => {
    send({ kind: "fullScreen", on: !document.fullscreenElement });
    askForFullScreen();
    focusGame();
  });

  const upload = element("upload", HTMLInputElement);
  element("open-saves", HTMLElement).addEventListener("click", () => send({ kind: "list" }));
  element("saves", HTMLElement).addEventListener("close", focusGame);
  element("import", HTMLElement).addEventListener("click", () => upload.click());
  upload.addEventListener("change", () => {
    if (upload.files?.[0]) importFile(upload.files[0]);
    upload.value = "";
  });

  const command = element("command", HTMLInputElement);
  command.addEventListener("keydown", (event) => event.key === "Escape" && focusGame());
  element("commands", HTMLElement).addEventListener("submit", (event) => {
    event.preventDefault();
    send({ kind: "command", text: command.value });
    command.value = "";
  });
}
