import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { InputError } from '../../core/diagnostic.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../pipeline/files/leftovers.ts';
import { requireChromium, SOFTWARE_WEBGL } from './chromium.ts';
import { connectDevTools, type DevTools } from './devtools-pipe.ts';

/** Each would start a process or a download that no picture needs. */
const UNUSED_FEATURES =
  `InitialWebUI MediaRouter OptimizationHints PreloadTopChromeWebUI SpareRendererForSitePerProcess Translate
  WebUIOmniboxAimPopup WebUIOmniboxPopup WebUIReloadButton`.split(/\s+/);
const SWITCHES =
  `headless no-startup-window no-first-run no-default-browser-check no-proxy-server mute-audio password-store=basic use-mock-keychain
  disable-background-networking disable-breakpad disable-component-extensions-with-background-pages disable-component-update
  disable-default-apps disable-dev-shm-usage disable-extensions disable-field-trial-config disable-quic disable-sync
  disable-features=${UNUSED_FEATURES.join()}`
    .split(/\s+/)
    .map((name) => `--${name}`);

const LOADED = `document.readyState === 'complete' || new Promise((done) => addEventListener('load', () => done()))`;

export interface HeadlessPage {
  /** Gives the value of an expression, once the page has loaded. Rejects if it throws, or the browser has failed. */
  evaluate: (expression: string) => Promise<unknown>;
  close(): void;
}

/** Starts a browser on one of Drydock's own pages. Playwright would add two seconds to the start. */
export function openHeadless(url: string, size?: { width: number; height: number }): HeadlessPage {
  const program = requireChromium();
  const profile = makeTemporaryFolder();
  // The sandbox cannot start as root or in most containers. The browser quits when the pipe closes, so it never outlives us.
  const args = [...SWITCHES, SOFTWARE_WEBGL, '--no-sandbox', '--remote-debugging-pipe', `--user-data-dir=${profile}`];
  const child = spawn(program, args, {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    // Its temporary files go with the profile. The path is relative because a socket's may have only 107 letters.
    cwd: profile,
    env: { ...process.env, TMPDIR: '.' },
    detached: process.platform !== 'win32',
  });
  const fail = (message: string): void => devTools.end(new InputError(message));
  const devTools = connectDevTools(child.stdio[3] as Writable, child.stdio[4] as Readable, (event) => {
    if (event === 'Inspector.targetCrashed') fail("the browser's page crashed, perhaps for want of memory");
  });
  child.on('error', ({ message }) => fail(`${program} did not start: ${message}`));
  child.on('exit', (status, signal) => fail(`${program} stopped (${signal ?? `status ${status}`})`));
  const session = load(devTools, url, size);
  // A failure to start is reported by `evaluate`.
  session.catch(() => undefined);

  function close(): void {
    process.off('exit', close);
    const isRunning = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    if (isRunning) process.kill(process.platform === 'win32' ? Number(child.pid) : -Number(child.pid), 'SIGKILL');
    removeTemporaryFolder(profile);
  }
  process.on('exit', close);
  return { evaluate: async (expression) => evaluate(devTools, await session, expression), close };
}

/** Gives the page's session. The address goes through the pipe, because it holds a secret and a command line is public. */
async function load(devTools: DevTools, url: string, size?: object): Promise<string> {
  const target = await devTools.send<{ targetId: string }>('Target.createTarget', { url: 'about:blank' });
  const attachment = { ...target, flatten: true };
  const { sessionId } = await devTools.send<{ sessionId: string }>('Target.attachToTarget', attachment);
  const metrics = { ...size, deviceScaleFactor: 1, mobile: false };
  if (size) await devTools.send('Emulation.setDeviceMetricsOverride', metrics, sessionId);
  const { errorText } = await devTools.send<{ errorText?: string }>('Page.navigate', { url }, sessionId);
  if (errorText) throw new InputError(`the browser could not load Drydock's page: ${errorText}`);
  await evaluate(devTools, sessionId, LOADED);
  return sessionId;
}

async function evaluate(devTools: DevTools, session: string, source: string): Promise<unknown> {
  // An Error would come back as a stack trace.
  const expression = `(async () => (${source}))().catch((error) => Promise.reject(String(error?.message ?? error)))`;
  const { result, exceptionDetails } = await devTools.send<{
    result: { value?: unknown; description?: string };
    exceptionDetails?: object;
  }>('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true }, session);
  if (exceptionDetails) throw new Error(result.description ?? String(result.value));
  return result.value;
}
