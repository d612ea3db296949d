import { exportMasks } from '../convert/export-masks.ts';
import { withImageJob } from './image-job.ts';
import type { MaskOptions, MaskResult, Path } from './types.ts';

export function mask(file: Path, target: Path, options: MaskOptions): Promise<MaskResult> {
  const { signal, onProgress } = options;
  return withImageJob('mask', [file, target], options, async (job, diagnostics) => {
    const { written, notes } = await exportMasks(job, { signal, onProgress }, diagnostics);
    return { written, diagnostics, notes };
  });
}
