import { fileURLToPath } from 'node:url';
import { beforeAll } from 'vitest';
import { requireChromium } from '../../main/browser/chromium.ts';
import { openHeadless } from '../../main/browser/headless-browser.ts';

// Every browser that a test or its commands start then draws with llvmpipe.
process.env.REAL_CHROME_PATH ??= requireChromium();
process.env.CHROME_PATH = fileURLToPath(new URL('llvmpipe-chromium.sh', import.meta.url));

function rendererName() {
  const gl = document.createElement('canvas').getContext('webgl2');
  return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL);
}

// Without Mesa, Chromium falls back on SwiftShader and says nothing.
beforeAll(async () => {
  const page = openHeadless('about:blank');
  const name = String(await page.evaluate(`(${String(rendererName)})()`).finally(() => page.close()));
  if (!name.includes('llvmpipe'))
    throw new Error(`WebGL is drawn by ${name}, not llvmpipe: install libegl1, libegl-mesa0 and libgl1-mesa-dri`);
});
