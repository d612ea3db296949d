import type { Browser } from 'playwright-core';
import { launchChromium } from '../browser/chromium.ts';
import { mountOnLoopback, type Mount } from '../browser/loopback.ts';
import { createHandler } from '../workspace/server/handler.ts';
import { selfTest } from './self-test.ts';

/** Resolves with whether it passed. */
export async function selfTestInBrowser(): Promise<boolean> {
  console.error('Testing Drydock in a headless browser.');
  let mount: Mount | undefined;
  let browser: Browser | undefined;
  try {
    return await selfTest(async (workspace) => {
      mount = await mountOnLoopback(createHandler(workspace.store, workspace));
      browser = await launchChromium();
      const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
      await page.goto(mount.url, { timeout: 0 });
      return (script) => page.evaluate(script);
    });
  } finally {
    await browser?.close();
    mount?.close();
  }
}
