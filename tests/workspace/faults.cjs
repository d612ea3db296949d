// Preloaded into Drydock, on each of its threads, to make something go wrong at a known moment.
const fs = require('node:fs');
const { isMainThread, workerData } = require('node:worker_threads');

const { writeFileSync, existsSync, readFileSync, rmSync } = fs;

/** The test arms a fault by writing it to this file. It strikes once. */
const ARMED = process.env.FAULT_FILE;

function armed() {
  try {
    return JSON.parse(readFileSync(ARMED, 'utf8'));
  } catch {
    return undefined;
  }
}

function strike(isDue) {
  try {
    const fault = armed();
    if (!fault || !isDue(fault)) return undefined;
    rmSync(ARMED);
    return fault;
  } catch {
    return undefined;
  }
}

const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

// Halfway through the nth file that is written below a folder: a signal, or a full disk.
let written = 0;
fs.writeFileSync = (path, data, options) => {
  // The main thread would otherwise have done all before a worker is up.
  if (isMainThread && existsSync(ARMED) && readFileSync(ARMED, 'utf8').includes('onWorker')) pause(100);
  const fault = strike(
    ({ writingIn, nth = 1, onWorker = false }) =>
      writingIn && String(path).startsWith(writingIn) && !(onWorker && isMainThread) && ++written >= nth,
  );
  if (!fault) return writeFileSync(path, data, options);
  written = 0;
  const bytes = Buffer.from(data);
  writeFileSync(path, bytes.subarray(0, bytes.length >> 1), options);
  if (fault.does === 'ENOSPC')
    throw Object.assign(new Error('ENOSPC'), { errno: -require('node:os').constants.errno.ENOSPC });
  process.kill(process.pid, fault.does);
  pause(100);
  return fs.appendFileSync(path, bytes.subarray(bytes.length >> 1));
};

// Just after the first rename below a folder.
const { renameSync } = fs;
fs.renameSync = (from, to) => {
  renameSync(from, to);
  const fault = strike(({ renamingIn }) => renamingIn && String(to).startsWith(renamingIn));
  if (fault) process.kill(process.pid, fault.does);
};

// As on Windows, a file that another program has open can be neither read nor replaced: a few times, or until disarmed.
let refusals = 0;
function refuseIfLocked(path) {
  const { locked, times = Infinity } = armed() ?? {};
  if (locked && String(path).endsWith(locked) && refusals++ < times)
    throw Object.assign(new Error('EBUSY'), { code: 'EBUSY' });
}
for (const [name, at] of [
  ['readFileSync', 0],
  ['renameSync', 1],
]) {
  const original = fs[name];
  fs[name] = (...args) => (refuseIfLocked(args[at]), original(...args));
}

if (!isMainThread) {
  // As a worker looks at a file: it ends, or it is busy for a minute.
  const { statSync } = fs;
  fs.statSync = (path, options) => {
    const fault = strike(({ reading }) => reading && String(path).endsWith(reading));
    if (fault?.does === 'exit') process.exit(3);
    if (fault?.does === 'hang') for (const end = Date.now() + 60_000; Date.now() < end;) pause(5);
    return statSync(path, options);
  };
  const crash = (who) => {
    if (strike((fault) => fault.crashes === who)) throw new Error('a test broke it');
  };
  if (typeof workerData === 'number') crash('a bake thread');
  else setInterval(() => existsSync(ARMED) && crash('an idle thread'), 20).unref();
}
