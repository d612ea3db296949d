import { existsSync, rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { removeTemporaryFolder } from '../../pipeline/files/leftovers.ts';
import { tempFolder } from '../support/files.ts';

vi.mock('node:fs', { spy: true });
const real = await vi.importActual<typeof import('node:fs')>('node:fs');

test.each([
  ['for a moment is removed', 300, false],
  ['for good is left to a later run, with no error', Infinity, true],
])('a temporary folder that is held %s', (_, heldMs, isLeft) => {
  const folder = tempFolder({ 'profile/lock': '' });
  const freeAt = Date.now() + heldMs;
  vi.mocked(rmSync).withImplementation(
    (...given) => {
      if (Date.now() < freeAt) throw Object.assign(new Error('held'), { code: 'EPERM' });
      real.rmSync(...given);
    },
    () => removeTemporaryFolder(folder),
  );
  expect(existsSync(folder)).toBe(isLeft);
});
