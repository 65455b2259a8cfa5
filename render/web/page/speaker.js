// Plays what the game's mixer makes, a little ahead of time.

const RATE = 44100;
const CHUNK_FRAMES = 1024;
/** How many seconds are mixed ahead: enough to ride out a slow frame, and not so many that effects lag. */
const AHEAD = 0.1;

/** @type {AudioContext | undefined} */
let device;

/** Whether a sound would be heard. A browser allows none before the first click or key. */
export function audible() {
  return device?.state === "running";
}

/**
 * @param {AudioContext} context
 * @param {Float32Array} samples left and right in turn
 * @param {number} frame when they begin
 */
function schedule(context, samples, frame) {
  const buffer = context.createBuffer(2, CHUNK_FRAMES, RATE);
  const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
  for (let i = 0; i < CHUNK_FRAMES; i++) {
    left[i] = samples[2 * i];
    right[i] = samples[2 * i + 1];
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(frame / RATE);
}

/**
 * @param {(frames: number) => Float32Array} mix
 * @returns {() => void} a function that ends all sound
 */
export function startSpeaker(mix) {
  let nextFrame = 0;
  const feeder = setInterval(() => {
    if (!device || !audible()) return;
    const now = Math.ceil(device.currentTime * RATE);
    if (nextFrame < now) nextFrame = now + CHUNK_FRAMES;
    for (; nextFrame < now + AHEAD * RATE; nextFrame += CHUNK_FRAMES) {
      const samples = mix(CHUNK_FRAMES);
      if (samples.some((sample) => sample !== 0)) schedule(device, samples, nextFrame);
    }
  }, 20);
  const wake = () => {
    device ??= new AudioContext({ sampleRate: RATE });
    if (!audible()) device.resume();
  };
  for (const gesture of ["pointerdown", "pointerup", "keydown", "gamepadconnected"]) {
    addEventListener(gesture, wake, true);
  }
  document.addEventListener("visibilitychange", () => (document.hidden ? device?.suspend() : device?.resume()));
  return () => clearInterval(feeder);
}
