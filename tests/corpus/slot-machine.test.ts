import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { CORPUS } from './shared.ts';

/** Ten lines of prose, and then a listing that was never compiled. */
const PAGE = join(CORPUS, '../sources/slot-machine.txt');
const PROSE_LINES = 10;

const ERRORS: [reason: RegExp, lines: number[]][] = [
  [/hyphen|'-'/, [125]],
  [/'and' is not an instruction of ps.1.4/, [63, 68]],
  [/'min' is not an instruction of ps.1.4/, [64, 69]],
  [/literal 61440 .*outside the -1 to 1/, [63]],
  [/the literal/, [63, 64, 65, 69, 97, 99, 101, 115, 117, 119]],
  [/'texld' follows arithmetic.*'phase'/, [66, 71]],
  [/'texld' is not an instruction of vs.1.1/, [96, 100, 105, 114, 118]],
  [/'and' is not an instruction of vs.1.1/, [97, 98, 101, 115]],
  [/vs.1.1 has no register t[0-2]/, [96, 100, 105, 114, 118]],
  [/c2\[r0\] must be indexed .*a0.x/, [103]],
  [/\.[uv] is not a write mask/, [109, 110]],
  [/comma is missing between oPos and v0/, [112]],
];

test.each([
  ['the whole page', 'page.txt', 0],
  ['the whole page, as an effect', 'page.fx', 0],
  ['the listing alone', 'listing.fx', PROSE_LINES],
])('check gives every fault of %s at its line', async (_, name, skipped) => {
  const folder = tempFolder({ [name]: readFileSync(PAGE, 'utf8').split('\n').slice(skipped).join('\n') });
  const { status, stdout } = await drydock(['check', name, '--json'], folder);
  const [{ diagnostics }] = JSON.parse(stdout);
  const linesOf = (severity, reason) =>
    diagnostics
      .filter((each) => each.severity === severity && reason.test(each.message))
      .map(({ line }) => line + skipped);

  expect(status).toBe(1);
  expect(ERRORS.map(([reason]) => [reason, linesOf('error', reason)])).toEqual(ERRORS);
  expect(new Set(linesOf('error', /./))).toEqual(new Set(ERRORS.flatMap(([, lines]) => lines)));
  expect(linesOf('warning', /stage 0 again/)).toEqual([71]);
  expect(linesOf('warning', /overlap|overwrite/)).toEqual([79]);
});
