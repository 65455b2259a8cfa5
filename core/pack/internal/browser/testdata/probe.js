// Runs before each page of a test. It counts what the page draws and sounds, and may take over its clock.

const probe = { paints: 0, chunksHeard: 0, frameTimes: [], nextFrame: undefined, ticks: 0 };
const realFrame = requestAnimationFrame.bind(window);
let wake = () => {};

function countCalls(prototype, method, counter) {
  const real = prototype[method];
  prototype[method] = function (...parameters) {
    probe[counter]++;
    return real.apply(this, parameters);
  };
}
countCalls(CanvasRenderingContext2D.prototype, "putImageData", "paints");
countCalls(AudioBufferSourceNode.prototype, "start", "chunksHeard");

/** From now on, time passes only by probe.pass. */
probe.holdClock = () => {
  window.requestAnimationFrame = (callback) => {
    probe.nextFrame = callback;
    wake();
  };
};

const asksForFrame = () =>
  new Promise((resolve) => {
    wake = resolve;
    if (probe.nextFrame) resolve();
  });

/** Gives the page frames of so many ticks each, and waits until it has drawn them or has ended. */
probe.pass = async (frames) => {
  for (const ticks of frames) {
    await asksForFrame();
    const callback = probe.nextFrame;
    probe.nextFrame = undefined;
    probe.ticks += ticks;
    const [began, paints] = [performance.now(), probe.paints];
    callback((probe.ticks * 1000) / 60);
    if (probe.paints > paints) probe.frameTimes.push(performance.now() - began);
  }
  if (document.getElementById("again").hidden) await asksForFrame();
};

/** Waits until a condition holds. */
probe.until = async (holds, patience) => {
  for (const began = performance.now(); !holds(); await new Promise(realFrame)) {
    const said = () => ["reason", "messages", "outcome", "announcement", "transcript"].map(probe.text).join("\n--\n");
    if (performance.now() - began > patience) throw new Error(`it never holds; the page says:\n${said()}`);
  }
};

probe.text = (id) => [...document.getElementById(id).childNodes].map((node) => node.textContent).join("\n");

window.probe = probe;
