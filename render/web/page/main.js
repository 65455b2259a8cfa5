// Fetches the player, lends it the page, and keeps its time.

import { announce, element, showCover, showMessage, stage, transcribe } from "./dom.js";
import { download, downloads, fetchPiece } from "./download.js";
import { listenToPointer, suitPointer, takeEvents } from "./input.js";
import { focusGame, listenToKeys, suitKeyboard } from "./keyboard.js";
import { listenToPanel, showSaves, suitPanel } from "./panel.js";
import { newSize, paintOverlay, paintWorld, place } from "./screen.js";
import { audible, startSpeaker } from "./speaker.js";
import { checkStorage, listStored, openStorage, readStored, store } from "./storage.js";
import { setWords, tr } from "./words.js";

/**
 * A layout.Setup.
 * @typedef {{player: string, startBytes: number, version: {listing: string, start: string},
 *   sitting: {developing?: boolean, language?: string, seed?: string}}} Setup
 */
/** @typedef {Setup & {preferred: readonly string[], again: boolean}} Opening */
/**
 * @typedef {{kind: "step", ticks: number, events: object[], audible: boolean, width?: number, height?: number}
 *   | {kind: "save" | "list"} | {kind: "fullScreen", on: boolean} | {kind: "command", text: string}
 *   | {kind: "import", name: string, data: string} | {kind: "edit", edit: object}} Order
 */
/**
 * @typedef {{title: string, language: string, fullScreen: boolean, typing: boolean, touch: boolean,
 *   hideCursor: boolean, paused: boolean, closed: boolean}} State
 */

const TICK = 1000 / 60;
/** After a stall, no more ticks than this are made up; the rest of the lost time is forgotten. */
const MOST_CATCH_UP = 6;
/** How many milliseconds play waits for a file before the player is told. */
const NOTICED_WAIT = 400;
/** What loading a small game takes, in WebAssembly's pages of 64 KB. */
const START_PAGES = 768;

/** @type {Setup} */
const setup = JSON.parse(element("setup", HTMLElement).textContent ?? "");

/** @type {(order: Order) => void} */
let order;
/** @type {WebAssembly.Memory} */
let memory;
let silence = () => {};
let [stepping, ended] = [false, false];
/** @type {number | undefined} the time of the last tick */
let clock;
let waitTimer = 0;

/** @param {number} now */
function nextFrame(now) {
  if (ended) return;
  // Rounding keeps a display of sixty frames a second well away from the line between two ticks.
  const due = Math.round((now - (clock ?? now)) / TICK);
  if (due <= 0 && clock !== undefined) return void requestAnimationFrame(nextFrame);
  clock = (clock ?? now) + due * TICK;
  const ticks = Math.min(due, MOST_CATCH_UP);
  stepping = true;
  order({ kind: "step", ticks, events: takeEvents(ticks), audible: audible(), ...newSize() });
  if (stepping) waitTimer = setTimeout(() => showMessage("wait", tr("Loading…")), NOTICED_WAIT);
}

function stepped() {
  stepping = false;
  clearTimeout(waitTimer);
  showMessage("wait", "");
  if (ended) return;
  const cover = element("cover", HTMLElement);
  if (!cover.hidden) {
    cover.hidden = true;
    performance.mark("first frame");
  }
  requestAnimationFrame(nextFrame);
}

/** @param {State} state */
function setState(state) {
  document.title = state.title;
  stage.ariaLabel = state.title;
  const language = state.language.replace("_", "-");
  document.documentElement.lang = language || "en";
  for (const id of ["transcript", "announcement"]) element(id, HTMLElement).lang = language;
  suitPointer(state);
  suitKeyboard(state);
  suitPanel(state);
  if (state.closed) end(tr("The game is closed."));
}

/** @param {string} reason */
function end(reason) {
  ended = true;
  silence();
  showCover(reason, { again: true });
}

function endInFault() {
  end(tr("The game has stopped because of a fault. Your saves are as they were."));
}

function begin() {
  listenToPointer(focusGame);
  listenToKeys();
  listenToPanel(order);
  addEventListener("pagehide", () => order({ kind: "save" }));
  document.addEventListener("visibilitychange", () => document.hidden && order({ kind: "save" }));
  checkStorage();
  // A frame that took the focus unasked would take the keys from the page around it.
  if (window === top || document.hasFocus()) focusGame();
  requestAnimationFrame(nextFrame);
}

function followEdits() {
  let last = JSON.stringify({ version: setup.version });
  const edits = new EventSource("edits");
  edits.onerror = () => showMessage("edits", "The server has stopped, so edits will not show.");
  edits.onmessage = ({ data }) => {
    showMessage("edits", "");
    if (data !== last) order({ kind: "edit", edit: JSON.parse(data) });
    last = data;
  };
}

/**
 * @param {WebAssembly.Module} program
 * @param {(finding: string) => void} report
 */
function startWorker(program, report) {
  const lose = () => report(JSON.stringify({ lost: true }));
  const scripts = ["runtime", "worker"].map((id) => element(id, HTMLScriptElement).text);
  const source = URL.createObjectURL(new Blob(scripts, { type: "text/javascript" }));
  try {
    const worker = new Worker(source);
    worker.onerror = worker.onmessageerror = lose;
    worker.onmessage = async ({ data, ports }) => {
      if (data.finding) report(data.finding);
      else ports[0].postMessage(await fetchPiece(data.wanted).catch(String));
    };
    worker.postMessage({ program });
    return worker;
  } catch {
    queueMicrotask(lose); // A host may forbid workers.
    return { postMessage() {}, terminate() {} };
  }
}

/** @returns {Opening} */
function opening() {
  const asked = new URLSearchParams(location.search);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return {
    ...setup,
    sitting: { ...setup.sitting, seed: asked.get("seed") ?? setup.sitting.seed },
    preferred: [...asked.getAll("lang"), ...navigator.languages],
    again: Boolean(setup.sitting.developing) && visit?.type === "reload",
  };
}

/**
 * What the program is lent in the page. Its side is in render/web/player.
 * @param {WebAssembly.Module} program
 */
function pageHost(program) {
  return {
    opening: JSON.stringify(opening()),
    fetch: fetchPiece,
    begin,
    stepped,
    transcribe,
    announce,
    readStored,
    store,
    /** @type {(send: (order: string) => void, mix: (frames: number) => number) => void} */
    connect(send, mix) {
      order = (what) => {
        try {
          if (!ended) send(JSON.stringify(what));
        } catch (error) {
          endInFault();
          throw error;
        }
      };
      silence = startSpeaker((frames) => {
        const address = mix(frames);
        return new Float32Array(memory.buffer, address, 2 * frames);
      });
      if (setup.sitting.developing) followEdits();
    },
    /** @type {(reason: string) => void} */
    refuse: (reason) => showCover(reason, { fault: true }),
    /** @type {(state: string) => void} */
    setState: (state) => setState(JSON.parse(state)),
    /** @type {(words: string) => void} */
    setWords: (words) => setWords(JSON.parse(words)),
    /** @type {(placement: string) => void} */
    place: (placement) => place(JSON.parse(placement)),
    /** @type {(address: number) => void} */
    paintWorld: (address) => paintWorld(memory.buffer, address),
    /** @type {(address: number, ...part: [number, number, number, number]) => void} */
    paintOverlay: (address, ...part) => paintOverlay(memory.buffer, address, part),
    /** @type {(game: string) => string} */
    listStored: (game) => JSON.stringify(listStored(game)),
    /** @type {(game: string, files: string, outcome: string) => void} */
    showSaves: (game, files, outcome) => showSaves(game, JSON.parse(files), outcome),
    /** @type {(report: (finding: string) => void) => object} */
    startWorker: (report) => startWorker(program, report),
  };
}

async function play() {
  const progress = Object.assign(element("progress", HTMLProgressElement), { max: setup.startBytes });
  downloads.insist = !setup.sitting.developing;
  downloads.onProgress = (bytes) => {
    progress.value = bytes;
  };
  setTimeout(openStorage);
  const [program] = await Promise.all([
    download(setup.player, (unpacked) =>
      WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } })),
    ),
    ...Object.values(setup.version).map(fetchPiece),
  ]);
  const go = new Go();
  const instance = await WebAssembly.instantiate(program, go.importObject);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  // Collecting garbage and growing by steps would both delay the first frame. The program then sets its own pace.
  go.env = { GOGC: "off", GOMEMLIMIT: "256MiB" };
  memory.grow(START_PAGES);
  Object.assign(globalThis, { tallowHost: pageHost(program) });
  await go.run(instance);
  endInFault();
}

if (location.protocol === "file:") {
  showCover(
    "A browser will not play this game straight from a folder. Upload its zip to itch.io, or its files to any web host.\n\n" +
      "To try it here, run “python3 -m http.server --bind 127.0.0.1” in this folder, and open the address that it prints.",
  );
} else if (!globalThis.WebAssembly?.compileStreaming || !globalThis.DecompressionStream) {
  showCover("This game needs a browser from 2023 or later, with WebAssembly turned on.");
} else {
  play().catch((error) => end(`The game could not start: ${error.message}`));
}
