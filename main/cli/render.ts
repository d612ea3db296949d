import { toDiagnostic, warning } from '../../core/diagnostic.ts';
import { animatedWebp } from '../../core/images/animated-webp.ts';
import type { PictureRequest } from '../../core/protocol.ts';
import { frameMillisecondsOf } from '../../core/recipe/turntable.ts';
import { UsageError } from '../../pipeline/library/errors.ts';
import { startHeadlessViewer, type Picture } from '../browser/headless-viewer.ts';
import { statOf } from '../../pipeline/files/disk-files.ts';
import { withMark } from '../../pipeline/files/marks.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { writeOutputs, type Output } from '../../pipeline/files/write-output.ts';
import type { ModelFlags } from '../../pipeline/open/open-input.ts';
import { framePath, pairWithPictures } from './output-names.ts';
import { printPaths, report, reportFailure, withProgress } from './terminal.ts';

interface RenderFlags {
  output: string;
  size: [width: number, height: number];
  transparent?: boolean;
  liverySheet?: boolean;
  turntable?: number;
  force?: boolean;
}

/** Models that are read, or on the GPU, while an earlier one is written. */
const READ_AHEAD = 4;

export async function render(models: string[], options: RenderFlags, flags: ModelFlags): Promise<void> {
  const { turntable: frames } = options;
  if (frames && flags.settings?.view === 'layout')
    throw new UsageError('the layout view is flat, and has no turntable');
  const pairs = pairWithPictures(models, options.output, frames ? 'webp' : 'png');
  const isNamed = pairs[0][1] === absolute(options.output);
  const [width, height] = options.size;
  const request: PictureRequest = {
    width,
    height,
    isTransparent: options.transparent,
    isLiverySheet: options.liverySheet,
    fitsClip: flags.settings?.time !== undefined && !frames,
    turntable: frames ? { frames, format: isNamed ? 'webp' : 'png' } : undefined,
  };
  let onFrame: ((share: number) => void) | undefined;
  const viewer = await startHeadlessViewer((share) => onFrame?.(share));
  const draw = (path: string): Promise<Picture> =>
    viewer.draw(path, flags, request).catch((error: unknown) => ({ diagnostics: [toDiagnostic(error, path)] }));
  async function save(path: string, outputs: Output[]): Promise<void> {
    try {
      await writeOutputs(outputs, { reads: viewer.reads, force: options.force });
    } catch (error) {
      return reportFailure(error, path);
    }
    printPaths(outputs.map((output) => output.path));
    const next = frames && !isNamed && framePath(path, frames);
    if (next && statOf(next))
      report([warning('this frame and any after it are not of this turntable, and were left alone', { file: next })]);
  }

  await withProgress('Rendering', async ({ signal, onProgress, clear }) => {
    const cancelled = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason as Error)),
    );
    const pictures = pairs.slice(0, READ_AHEAD).map(([path]) => draw(path));
    // What is in a picture's way may be a map of a later model, so it stays until all have been read.
    const replacements = new Map<string, Output[]>();
    for (const [at, [, output]] of pairs.entries()) {
      const [picture] = pictures.splice(0, 1);
      pictures.push(...pairs.slice(at + READ_AHEAD, at + READ_AHEAD + 1).map(([next]) => draw(next)));
      onFrame = (share) => onProgress((at + share) / pairs.length);
      const { images, diagnostics } = await Promise.race([picture, cancelled]);
      clear();
      report(diagnostics);
      const outputs = images && outputsOf(images, request, { path: output, isNamed });
      if (outputs?.some(({ path }) => statOf(path))) replacements.set(output, outputs);
      else if (outputs) await save(output, outputs);
      if (pairs.length > 1) onProgress((at + 1) / pairs.length);
    }
    clear();
    for (const [output, outputs] of replacements) await save(output, outputs);
  }).finally(() => {
    onFrame = undefined;
    return viewer.close();
  });
}

/** A WebP needs no mark, since only the user names one. */
function outputsOf(images: Uint8Array[], request: PictureRequest, target: Omit<Output, 'data'>): Output[] {
  const { turntable } = request;
  if (!turntable) return [{ ...target, data: withMark('image', images[0]) }];
  if (turntable.format === 'png')
    return images.map((png, frame) => ({ path: framePath(target.path, frame), data: withMark('image', png) }));
  return [
    { ...target, data: animatedWebp(images, { ...request, frameMilliseconds: frameMillisecondsOf(images.length) }) },
  ];
}
