import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';

// No test meets the developer's unsaved edits or cached bakes, or another file's.
const folder = mkdtempSync(join(tmpdir(), 'drydock-user-'));
Object.assign(process.env, { DRYDOCK_DATA: join(folder, 'data'), XDG_CACHE_HOME: join(folder, 'cache') });
afterAll(() => {
  // The next file may run in this process.
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true, force: true });
});
