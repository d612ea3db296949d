import { bake } from '../../pipeline/library/bake.ts';
import type { BakeOptions } from '../../pipeline/library/types.ts';
import { printable, printPaths, report, withProgress } from './terminal.ts';

export async function runBake(file: string, { output, ...options }: BakeOptions & { output: string }): Promise<void> {
  const { written, uvSet, diagnostics, notes } = await withProgress('Baking', ({ signal, onProgress }) =>
    bake(file, output, { ...options, signal, onProgress }),
  );
  report(diagnostics);
  if (uvSet > 0) console.error(`The map is laid out for UV set ${uvSet}, the first that is unique.`);
  for (const note of notes) console.error(printable(note));
  printPaths(written);
}
