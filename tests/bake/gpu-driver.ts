import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { vi } from 'vitest';
import { THIS_MACHINE } from '../../pipeline/bake/machine.ts';
import { findChromium } from '../../main/browser/chromium.ts';

const MANIFEST = 'vk_swiftshader_icd.json';

/** A distribution's `chromium` is a script in bin/, with the browser itself in lib/. */
function findSwiftShader(): string | undefined {
  const browser = realpathSync(findChromium()!);
  const folders = [dirname(browser), ...['lib', 'lib64'].map((lib) => join(browser, '../..', lib, basename(browser)))];
  return folders.find((folder) => existsSync(join(folder, MANIFEST)));
}

async function hasAdapter(): Promise<boolean> {
  const done = new AbortController();
  const gpu = await THIS_MACHINE.startGpu(done.signal);
  return gpu
    .open()
    .then(Boolean, () => false)
    .finally(() => done.abort());
}

/** Leaves the machine's own adapter if it has one, and otherwise points Dawn at Chromium's software driver. */
export async function provideAdapter(): Promise<'own' | 'SwiftShader'> {
  if (await hasAdapter()) return 'own';
  const folder = findSwiftShader();
  if (!folder) throw new Error(`The GPU tests need an adapter, or a Chromium with ${MANIFEST} beside it.`);
  vi.stubEnv('VK_ICD_FILENAMES', join(folder, MANIFEST));
  // Chromium brings its own Vulkan loader too, so the system needs none.
  vi.stubEnv('LD_LIBRARY_PATH', [process.env.LD_LIBRARY_PATH || [], folder].flat().join(delimiter));
  return 'SwiftShader';
}
