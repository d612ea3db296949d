import { openHeadless, type HeadlessPage } from '../browser/headless-browser.ts';
import { mountOnLoopback, type Mount } from '../browser/loopback.ts';
import { createHandler } from '../workspace/server/handler.ts';
import { selfTest } from './self-test.ts';

/** Resolves with whether it passed. */
export async function selfTestInBrowser(): Promise<boolean> {
  console.error('Testing Drydock in a headless browser.');
  let mount: Mount | undefined;
  let page: HeadlessPage | undefined;
  try {
    return await selfTest(async (workspace) => {
      mount = await mountOnLoopback(createHandler(workspace.store, workspace));
      page = openHeadless(mount.url, { width: 900, height: 600 });
      await page.evaluate('document.title');
      return page.evaluate;
    });
  } finally {
    page?.close();
    mount?.close();
  }
}
