import { expect, test } from 'vitest';
import { NAMED_FILES } from '../cli/named-files.ts';
import { EXAMPLES, projectWith, runModule } from './consumer.ts';

test("the manual's examples for Node print what their comments say", async () => {
  const folder = projectWith(NAMED_FILES);
  for (const code of EXAMPLES.filter((each) => !each.includes('drydock/three'))) {
    const promised = [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    expect(await runModule(folder, code)).toEqual({ stdout: promised.join(''), stderr: '' });
  }
});
