import { readFileSync } from 'node:fs';
import { join, resolve } from 'pathe';
import { REPOSITORY } from '../support/cli.ts';

/** Real files by other people, which are not in the repository. Without them these tests fail. */
export const CORPUS = resolve(process.env.DRYDOCK_CORPUS ?? join(REPOSITORY, '../shared/corpus'));

export const expectedIn = (folder: string) => JSON.parse(readFileSync(join(CORPUS, folder, 'expected.json'), 'utf8'));
