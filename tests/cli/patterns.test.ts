import { expect, test } from 'vitest';
import { squareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';

test('where the shell expands patterns, what it passes on is a name', async () => {
  const folder = tempFolder({ 'a.ase': squareAse(), '*.ase': squareAse() });
  expect((await drydock(['check', '*.ase', '?.ase'], folder)).stdout).toBe(
    'ok   *.ase\nFAIL ?.ase\n2 files checked, 1 failed\n',
  );
});
