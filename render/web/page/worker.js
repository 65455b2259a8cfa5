// Runs the solver off the page's thread. The page sends it the program, its jobs and the pieces that it asks for.

/** @type {string[]} */
const earlyJobs = [];
/** @type {(job: string) => void} */
let giveJob = (job) => earlyJobs.push(job);

/** What the program is lent in a worker. */
const solverHost = {
  solving: true,
  /** @param {(job: string) => void} send */
  connect(send) {
    queueMicrotask(() => {
      giveJob = send;
      for (const job of earlyJobs.splice(0)) send(job);
    });
  },
  /** @param {string} finding */
  report: (finding) => postMessage({ finding }),
  /** @param {string} wanted */
  fetch: (wanted) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data instanceof Uint8Array ? resolve(data) : reject(new Error(data)));
      postMessage({ wanted }, { transfer: [port2] });
    }),
};

addEventListener("message", async ({ data }) => {
  if (data.job) return giveJob(data.job);
  try {
    const go = new Go();
    Object.assign(globalThis, { tallowHost: solverHost });
    await go.run(await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (data.program), go.importObject));
  } finally {
    solverHost.report(JSON.stringify({ lost: true }));
  }
});
