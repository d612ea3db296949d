import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { InputError } from '../../core/diagnostic.ts';
import { makeTemporaryFolder } from '../../pipeline/files/leftovers.ts';
import { requireChromium, SOFTWARE_WEBGL } from './chromium.ts';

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

export interface HeadlessBrowser {
  /** Rejects if the browser stops by itself. */
  stopped: Promise<never>;
  close(): void;
}

/** Shows one of Drydock's own pages, which must report by itself. Playwright would add two seconds to the start. */
export function openHeadless(url: string): HeadlessBrowser {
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
  // Through the pipe, because the address holds a secret and a command line is public.
  const [commands, answers] = [child.stdio[3] as NodeJS.WritableStream, child.stdio[4] as NodeJS.ReadableStream];
  for (const pipe of [commands, answers]) pipe.on('error', () => undefined);
  const send = (method: string, params: object): void =>
    void commands.write(`${JSON.stringify({ id: 1, method, params })}\0`);
  send('Target.setDiscoverTargets', { discover: true });
  send('Target.createTarget', { url });

  const stopped = new Promise<never>((_, reject) => {
    answers.on('data', (events: Buffer) => {
      if (events.includes('Target.targetCrashed'))
        reject(new InputError("the browser's page crashed, perhaps for want of memory"));
    });
    child.on('error', ({ message }) => reject(new InputError(`${program} did not start: ${message}`)));
    child.on('exit', (status, signal) =>
      reject(new InputError(`${program} stopped (${signal ?? `status ${status}`})`)),
    );
  });
  stopped.catch(() => undefined);

  function close(): void {
    process.off('exit', close);
    const isRunning = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    if (isRunning) process.kill(process.platform === 'win32' ? Number(child.pid) : -Number(child.pid), 'SIGKILL');
    rmSync(profile, { recursive: true, force: true, maxRetries: 8 });
  }
  process.on('exit', close);
  return { stopped, close };
}
