import { chromium } from 'playwright-core';
import { requireChromium, SOFTWARE_WEBGL } from '../../main/browser/chromium.ts';

/** Chromium heeds only the last such list, so this one repeats what the tests need of Playwright's. */
const UNUSED_FEATURES = [
  // Each window would load its own unseen toolbar, which costs as much as Drydock's page.
  'InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess WebUIOmniboxAimPopup WebUIOmniboxPopup WebUIReloadButton',
  // These would use the network.
  'AimEnabled MediaRouter NetworkTimeServiceQuerying OptimizationHints PreconnectToSearch Translate',
  // These upset Playwright.
  'AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades PaintHolding',
].flatMap((names) => names.split(' '));

export function launchChromium() {
  const args = [SOFTWARE_WEBGL, '--disable-quic', `--disable-features=${UNUSED_FEATURES.join()}`];
  return chromium.launch({ executablePath: requireChromium(), args });
}
