// Each limit is met by the built command, with a small heap.
import { truncateSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import type { Limit } from '../../core/limits.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, type Contents } from '../support/files.ts';

/** A file's start, and its size where that is larger. The rest is a hole, which takes no room on disk. */
export type Case = [name: string, make: () => Made, size?: number];
export type Made = string | Uint8Array | Contents;

const MOST_SECONDS = 5;
export const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
/** Other tests load the machine, so the command reports its own processor time. */
const REPORT_TIME = `process.on('exit', () => console.log(JSON.stringify(process.cpuUsage())))`;
const NODE_OPTIONS = `--max-old-space-size=512 --import data:text/javascript,${encodeURIComponent(REPORT_TIME)}`;

export const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, at) => make(at));

export function refuses(limit: Pick<Limit, 'text'>, cases: Case[]) {
  test.each(cases)(`%s is refused at once: ${limit.text}`, async (name, make, size) => {
    const made = make();
    const isAlone = typeof made === 'string' || made instanceof Uint8Array;
    const folder = tempFolder(isAlone ? { [name]: made } : { [name]: '', ...made });
    if (size) truncateSync(join(folder, name), size);
    const opened = isAlone ? name : Object.keys(made)[0];
    const { status, stdout, stderr } = await drydock(['check', opened], folder, { NODE_OPTIONS });
    expect(stderr).toMatch(new RegExp(`^${name}[:\\d]* error: .*${limit.text} \\[[a-z-]+\\]\\n$`));
    expect(status).toBe(1);
    const { user, system } = JSON.parse(/\{.*/.exec(stdout)![0]);
    expect((user + system) / 1e6).toBeLessThan(MOST_SECONDS);
  });
}
