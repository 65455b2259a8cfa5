// Fetches pieces: gzipped files, named after their contents.

import { showMessage } from "./dom.js";
import { tr } from "./words.js";

/** A download that gives nothing for this many milliseconds is begun again. */
const STALLED = 30_000;
const LONGEST_PAUSE = 8000;
/** How many bytes of pieces are held for another reading. */
const PIECE_ROOM = 48 << 20;

/** @type {Map<string, number>} the bytes of each piece so far */
const received = new Map();
/** @type {Map<string, string>} why each piece that is being tried again failed */
const failing = new Map();
/** @type {Map<string, {bytes: Promise<Uint8Array>, size: number}>} the least lately used first */
const pieces = new Map();

export const downloads = {
  /** Whether a piece that the host refuses is asked for again. An author's server means what it says. */
  insist: true,
  /** @type {(bytes: number) => void} */
  onProgress: () => {},
};

class Refusal extends Error {}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => {
    const end = () => {
      removeEventListener("online", end);
      resolve(undefined);
    };
    setTimeout(end, milliseconds);
    addEventListener("online", end);
  });
}

/**
 * @template T
 * @param {string} name
 * @param {(unpacked: ReadableStream) => Promise<T>} consume
 * @param {RequestCache} cache
 */
async function attempt(name, consume, cache) {
  const stop = new AbortController();
  let watch = setTimeout(() => stop.abort(), STALLED);
  try {
    const response = await fetch(name, { signal: stop.signal, cache });
    if (!response.ok || !response.body) throw new Refusal(`the host answers ${response.status}`);
    let bytes = 0;
    const counter = new TransformStream({
      transform(chunk, out) {
        clearTimeout(watch);
        watch = setTimeout(() => stop.abort(), STALLED);
        bytes += chunk.length;
        received.set(name, bytes);
        downloads.onProgress([...received.values()].reduce((sum, n) => sum + n));
        out.enqueue(chunk);
      },
    });
    return await consume(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")));
  } finally {
    clearTimeout(watch);
  }
}

function tellOfFailures() {
  const [advice] = failing.values();
  showMessage("download", advice ? `${tr("Part of the game could not be fetched. Trying again…")} ${advice}` : "");
}

/**
 * Tries until it has worked.
 * @template T
 * @param {string} name
 * @param {(unpacked: ReadableStream) => Promise<T>} consume
 * @returns {Promise<T>}
 */
export async function download(name, consume) {
  try {
    for (let tries = 0; ; tries++) {
      try {
        return await attempt(name, consume, tries === 0 ? "default" : "reload");
      } catch (error) {
        const refused = error instanceof Refusal;
        if (error instanceof WebAssembly.CompileError || (refused && !downloads.insist)) throw error;
        failing.set(
          name,
          refused ? tr("If the game has been updated, load the page again.") : tr("Check your connection."),
        );
        tellOfFailures();
        await pause(Math.min(250 * 2 ** tries, LONGEST_PAUSE));
      }
    }
  } finally {
    if (failing.delete(name)) tellOfFailures();
  }
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array>}
 */
export function fetchPiece(name) {
  const piece = pieces.get(name) ?? {
    size: 0,
    bytes: download(name, (unpacked) => new Response(unpacked).arrayBuffer()).then(
      (buffer) => {
        makeRoom(buffer.byteLength);
        piece.size = buffer.byteLength;
        return new Uint8Array(buffer);
      },
      (error) => {
        pieces.delete(name);
        throw error;
      },
    ),
  };
  pieces.delete(name);
  pieces.set(name, piece);
  return piece.bytes;
}

/** @param {number} needed */
function makeRoom(needed) {
  let held = [...pieces.values()].reduce((sum, piece) => sum + piece.size, needed);
  for (const [name, { size }] of pieces) {
    if (held > PIECE_ROOM && size > 0) {
      pieces.delete(name);
      held -= size;
    }
  }
}
