import { readFileSync } from 'node:fs';
import type * as z from 'zod/mini';
import { orUndefined } from '../../core/or-undefined.ts';
import { dataPath } from './places.ts';
import { writeOutputsSync } from './write-output.ts';

// Conveniences in the user's data folder, such as the recent files. Failing to read or store one is no error.

export function readData<Value>(name: string, schema: z.ZodMiniType<Value>): Value | undefined {
  return orUndefined(() => schema.parse(JSON.parse(readFileSync(dataPath(name), 'utf8'))));
}

/** Only this user can read it. */
export function storeData(name: string, value: unknown): void {
  orUndefined(() =>
    writeOutputsSync([{ path: dataPath(name), data: JSON.stringify(value), isNamed: true, mode: 0o600 }]),
  );
}
