import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import which from 'which';
import { findChromium } from '../../main/browser/chromium.ts';

/** Drydock does not look where Playwright installs its own, so the tests and their commands are told of that one. */
async function hasChromium() {
  if (findChromium()) return true;
  const installed = (await import('playwright-core')).chromium.executablePath();
  if (existsSync(installed)) process.env.CHROME_PATH ||= installed;
  return findChromium() !== undefined;
}

/** The browser tests are never skipped: without a browser, one is installed, or the run fails and says why. */
export default async function getChromium() {
  const asRoot = process.getuid?.() === 0 ? '' : 'sudo -n ';
  const apt = `${asRoot}apt-get update -qq && ${asRoot}apt-get install -y -qq --no-install-recommends chromium`;
  const attempts = [...(which.sync('apt-get', { nothrow: true }) ? [apt] : []), 'npx playwright-core install chromium'];
  for (const command of attempts) {
    if (await hasChromium()) return;
    console.log(`No Chrome or Chromium was found. Running: ${command}`);
    spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  }
  if (!(await hasChromium()))
    throw new Error('The tests need Chrome or Chromium: install one, or set CHROME_PATH to it.');
}
