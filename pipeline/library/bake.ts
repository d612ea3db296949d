import { bakeOne } from '../bake/bake-one.ts';
import { withImageJob } from './image-job.ts';
import type { BakeOptions, BakeResult, Path } from './types.ts';

export function bake(file: Path, target: Path, options: BakeOptions): Promise<BakeResult> {
  const { raw, threads, device, signal, onProgress } = options;
  return withImageJob('bake', [file, target], options, (job, diagnostics) =>
    bakeOne({ ...job, bake: { raw, threads, device } }, { signal, onProgress }, diagnostics),
  );
}
