import { chromium } from 'playwright-core';
import { requireChromium, SOFTWARE_WEBGL } from '../../main/browser/chromium.ts';

export function launchChromium() {
  return chromium.launch({ executablePath: requireChromium(), args: [SOFTWARE_WEBGL, '--disable-quic'] });
}
