import { mask } from '../../pipeline/library/mask.ts';
import type { MaskOptions } from '../../pipeline/library/types.ts';
import { printable, printPaths, report, withProgress } from './terminal.ts';

export async function runMask(file: string, { output, ...options }: MaskOptions & { output: string }): Promise<void> {
  const { written, diagnostics, notes } = await withProgress('Baking', ({ signal, onProgress }) =>
    mask(file, output, { ...options, signal, onProgress }),
  );
  report(diagnostics);
  for (const note of notes) console.error(printable(note));
  printPaths(written);
}
