// Two canvases: the world at its own size, which the browser enlarges, and text at the device's.

import { element, stage } from "./dom.js";

/**
 * Where the picture is in the device's pixels, and its size in its own.
 * @typedef {{left: number, top: number, width: number, height: number,
 *   frameWidth: number, frameHeight: number, smooth: boolean}} Placement
 */

/** From this scale up, nobody sees that some of the game's pixels are wider than others. */
const FINE_SCALE = 5;

/** A canvas, with a copy of its pixels. */
class Layer {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.image = new ImageData(1, 1);
    canvas.addEventListener("contextrestored", () => {
      measured = "";
    });
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  clear(width, height) {
    Object.assign(this.canvas, { width, height });
    this.image = new ImageData(width, height);
  }

  /**
   * Shows the rows that differ in part of a picture of the layer's size, and returns whether any did.
   * @param {Int32Array} from pixels of the form 0xAARRGGBB
   * @param {number} left
   * @param {number} top
   * @param {number} width
   * @param {number} height
   */
  copy(from, left, top, width, height) {
    const to = new Int32Array(this.image.data.buffer);
    let [first, last] = [-1, -1];
    for (let y = top; y < top + height; y++) {
      let differences = 0;
      for (let i = y * this.image.width + left, end = i + width; i < end; i++) {
        const pixel = (from[i] & 0xff00ff00) | ((from[i] >> 16) & 0xff) | ((from[i] & 0xff) << 16);
        differences |= pixel ^ to[i];
        to[i] = pixel;
      }
      if (differences !== 0) [first, last] = [first < 0 ? y : first, y];
    }
    if (first >= 0) this.context.putImageData(this.image, 0, 0, left, first, width, last + 1 - first);
    return first >= 0;
  }
}

const shownWorld = new Layer(element("world", HTMLCanvasElement));
const overlay = new Layer(element("overlay", HTMLCanvasElement));
const smallWorld = new Layer(document.createElement("canvas"));
let world = shownWorld;
let measured = "";
let room = stage.getBoundingClientRect();
new ResizeObserver(() => {
  room = stage.getBoundingClientRect();
}).observe(stage);

/** Returns the room for the picture in the device's pixels, or nothing if that is as it was. */
export function newSize() {
  const [width, height] = [room.width, room.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  const before = measured;
  measured = `${width} ${height} ${devicePixelRatio}`;
  return measured === before ? {} : { width, height };
}

/** @param {Placement} placement */
export function place({ left, top, width, height, frameWidth, frameHeight, smooth }) {
  // At a small scale that is not whole, the world is enlarged to the next whole one, and smoothed down.
  const scale = width / frameWidth;
  const sharp = !smooth && (Number.isInteger(scale) || scale >= FINE_SCALE);
  const steps = smooth || sharp ? 1 : Math.ceil(scale);
  world = steps === 1 ? shownWorld : smallWorld;
  Object.assign(shownWorld.canvas, { width: frameWidth * steps, height: frameHeight * steps });
  world.clear(frameWidth, frameHeight);
  overlay.clear(width, height);
  shownWorld.context.imageSmoothingEnabled = false;
  shownWorld.canvas.style.imageRendering = sharp ? "pixelated" : "auto";
  // A transform reaches every one of the device's pixels, where a length may be rounded to those of CSS.
  for (const { canvas } of [shownWorld, overlay]) {
    const stretch = `scale(${width / canvas.width}, ${height / canvas.height})`;
    canvas.style.transform = `scale(${1 / devicePixelRatio}) translate(${left}px, ${top}px) ${stretch}`;
  }
}

/**
 * @param {Layer} layer
 * @param {ArrayBufferLike} memory
 * @param {number} address
 */
function pixelsAt(layer, memory, address) {
  return new Int32Array(memory, address, layer.image.width * layer.image.height);
}

/**
 * @param {ArrayBufferLike} memory
 * @param {number} address
 */
export function paintWorld(memory, address) {
  const changed = world.copy(pixelsAt(world, memory, address), 0, 0, world.image.width, world.image.height);
  if (changed && world !== shownWorld) {
    shownWorld.context.drawImage(world.canvas, 0, 0, shownWorld.canvas.width, shownWorld.canvas.height);
  }
}

/**
 * @param {ArrayBufferLike} memory
 * @param {number} address
 * @param {[number, number, number, number]} part
 */
export function paintOverlay(memory, address, part) {
  overlay.copy(pixelsAt(overlay, memory, address), ...part);
}

/**
 * Converts a place in the page to the game's pixels.
 * @param {MouseEvent} event
 */
export function gamePoint({ clientX, clientY }) {
  const box = overlay.canvas.getBoundingClientRect();
  return {
    x: ((clientX - box.left) * world.image.width) / box.width,
    y: ((clientY - box.top) * world.image.height) / box.height,
  };
}
