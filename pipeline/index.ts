// `drydock/node`. docs/library.md describes it.

import { checkedPath, checkedPaths } from './library/arguments.ts';
import { call } from './library/call.ts';
import type {
  BakeOptions,
  BakeResult,
  CheckedFile,
  CheckOptions,
  ConvertOptions,
  ConvertResult,
  MaskOptions,
  MaskResult,
  OpenOptions,
  OpenResult,
  Path,
} from './library/types.ts';

export type { Diagnostic } from '../core/diagnostic.ts';
export type { Rule } from '../core/rules.ts';
export { DrydockError } from './library/errors.ts';
export type * from './library/types.ts';

/** Reads a model with its recipe, and finds its maps, as `drydock info` does. */
export async function open(model: Path, options: OpenOptions = {}): Promise<OpenResult> {
  return call('open', [checkedPath('the model', model)], options);
}

/** Bakes ambient occlusion into a PNG, as `drydock bake` does. */
export async function bake(model: Path, output: Path, options: BakeOptions = {}): Promise<BakeResult> {
  return call('bake', [checkedPath('the model', model), checkedPath('the output', output)], options);
}

/** Writes the mask of the team colours and the neutral base colour as PNGs, as `drydock mask` does. */
export async function mask(model: Path, output: Path, options: MaskOptions = {}): Promise<MaskResult> {
  return call('mask', [checkedPath('the model', model), checkedPath('the output', output)], options);
}

/**
 * Writes models as `.bin` or GLB, as `drydock convert` does. Several inputs or a folder go into a folder, where what is
 * up to date is skipped. If a model fails, it rejects once the others are done.
 */
export async function convert(
  inputs: Path | readonly Path[],
  output: Path,
  options: ConvertOptions = {},
): Promise<ConvertResult> {
  return call('convert', [checkedPaths('the input', inputs), checkedPath('the output', output)], options);
}

/** Finds the problems of models, images, effects and folders, as `drydock check` does. A bad file is a result. */
export async function check(paths: Path | readonly Path[], options: CheckOptions = {}): Promise<CheckedFile[]> {
  return call('check', [checkedPaths('what is checked', paths)], options);
}
