import { existsSync, rmSync, statSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { isSameFile } from '../../pipeline/files/disk-files.ts';
import { removeTemporaryFolder } from '../../pipeline/files/leftovers.ts';
import { tempFolder } from '../support/files.ts';

// What NTFS and Node 24 do on Windows, and Wine does not.

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, statSync: vi.fn(fs.statSync), rmSync: vi.fn(fs.rmSync) };
});
afterEach(() => void vi.resetAllMocks());

test.each([
  ['differ only past the 53 bits of a double', { '/a': 2n ** 60n, '/b': 2n ** 60n + 1n }],
  ['are all 0', { '/a': 0n, '/b': 0n }],
])('two files whose numbers %s are not taken for one', (_, numbers: Record<string, bigint>) => {
  const statOf = (path: string, { bigint = false }) => ({
    dev: 1,
    ino: bigint ? numbers[path] : Number(numbers[path]),
  });
  vi.mocked(statSync).mockImplementation(statOf as never);
  expect([isSameFile('/a', '/b'), isSameFile('/a', '/a')]).toEqual([false, true]);
});

test('a temporary folder that is held for a moment is removed after it', () => {
  const folder = tempFolder({ 'profile/lock': '' });
  for (const code of ['EPERM', 'EBUSY'])
    vi.mocked(rmSync).mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
  removeTemporaryFolder(`${folder}/profile`);
  expect([vi.mocked(rmSync).mock.calls.length, existsSync(`${folder}/profile`)]).toEqual([3, false]);
});
