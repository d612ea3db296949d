import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

/** The files of `npm test` that run here too. Their support starts Drydock with the Node in `DRYDOCK_TEST_NODE`. */
const SHARED = [
  'tests/cli/{broken-installation,commands,convert-folders,guard}.test.ts',
  'tests/workspace/{exporting,grants,keeping,opening}.test.ts',
  'tests/browser/hot-reload.test.ts',
];

/**
 * Their tests that do not, by a part of the name. Other files are POSIX-only as a whole: `workspace/writes` and
 * `long/signals` send signals, `workspace/names` has names that Windows forbids, and `cli/slips` needs `sh`.
 */
const LEFT_OUT = {
  'POSIX only: Windows allows no such name': ['an upload with an odd name', 'a name that Make would take'],
  'need a browser for Windows': [
    '\\brender\\b',
    'draws without its maps',
    'a picture of its own',
    'a baked map is no input',
  ],
  'run in the test process, and so on Linux': [
    'the built command runs by itself',
    'converts again only what a change reaches',
    'threads give the same bytes',
  ],
  'touch no file': ['has --help', 'is wrong usage'],
};

export default defineConfig({
  test: {
    ...usual.test,
    projects: undefined,
    name: 'windows',
    globalSetup: ['tests/support/get-chromium.ts', 'tests/windows/start-wine.ts'],
    include: ['tests/windows/*.test.ts', ...SHARED],
    testNamePattern: `^(?!.*(${Object.values(LEFT_OUT).flat().join('|')}))`,
  },
});
