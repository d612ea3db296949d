import { mask } from '../../pipeline/library/mask.ts';
import type { MaskOptions } from '../../pipeline/library/types.ts';
import { printable, printPaths, report } from './terminal.ts';

export async function runMask(file: string, { output, ...options }: MaskOptions & { output: string }): Promise<void> {
  const { written, diagnostics, notes } = await mask(file, output, options);
  report(diagnostics);
  for (const note of notes) console.error(printable(note));
  printPaths(written);
}
