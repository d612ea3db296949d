import { afterEach, expect, test, vi } from 'vitest';
import { cachePath, dataPath } from '../../pipeline/files/places.ts';

afterEach(() => void vi.restoreAllMocks());

test.each(['linux', 'darwin', 'win32'] as const)('on %s, the variables move both the data and the cache', (system) => {
  const expected = [dataPath('a'), cachePath('a')];
  expect(expected).toEqual([
    expect.stringMatching(/drydock-user-.*data.a$/),
    expect.stringMatching(/drydock-user-.*cache.drydock.a$/),
  ]);
  vi.spyOn(process, 'platform', 'get').mockReturnValue(system);
  expect([dataPath('a'), cachePath('a')]).toEqual(expected);
});
