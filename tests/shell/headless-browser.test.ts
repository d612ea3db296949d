import { chmodSync } from 'node:fs';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { findChromium } from '../../main/browser/chromium.ts';
import { openHeadless } from '../../main/browser/headless-browser.ts';
import { mountOnLoopback } from '../../main/browser/loopback.ts';
import { tempFolder } from '../support/files.ts';

afterEach(() => void vi.unstubAllEnvs());

function useProgram(script: string) {
  const program = `${tempFolder({ browser: `#!/bin/sh\n${script}\n` })}/browser`;
  chmodSync(program, 0o755);
  vi.stubEnv('CHROME_PATH', program);
  return program;
}

function open(url: string) {
  const page = openHeadless(url, { width: 900, height: 600 });
  onTestFinished(() => page.close());
  return page;
}

test('gives values of any length from the loaded page, and the message of what is thrown', async () => {
  const mount = await mountOnLoopback(async ({ url }) =>
    url.endsWith('.js')
      ? new Response('window.answer = 42', { headers: { 'Content-Type': 'text/javascript' } })
      : new Response('<script type="module" src="a.js"></script>', { headers: { 'Content-Type': 'text/html' } }),
  );
  onTestFinished(() => mount.close());
  const { evaluate } = open(mount.url);
  expect(await evaluate('[answer, innerWidth, innerHeight]')).toEqual([42, 900, 600]);
  const [long, short] = await Promise.all([evaluate(`'船\\0'.repeat(1e6)`), evaluate(`Promise.resolve('é')`)]);
  expect([long === '船\0'.repeat(1e6), short]).toEqual([true, 'é']);
  await expect(evaluate(`Promise.reject(new Error('no\\nclip'))`)).rejects.toThrow(/^no\nclip$/);
  await expect(evaluate('1 +')).rejects.toThrow('SyntaxError');
});

test('says that the page has crashed, then and from then on', async () => {
  useProgram(`exec "${findChromium()}" --js-flags=--max-old-space-size=32 "$@"`);
  const page = open('about:blank');
  await expect(page.evaluate('Array.from({ length: 1e7 }, (_, at) => ({ at })).length')).rejects.toThrow(
    "the browser's page crashed",
  );
  await expect(page.evaluate('1')).rejects.toThrow("the browser's page crashed");
});

test('says that the browser has stopped', async () => {
  const program = useProgram('exit 7');
  await expect(open('about:blank').evaluate('1')).rejects.toThrow(`${program} stopped (status 7)`);
});
