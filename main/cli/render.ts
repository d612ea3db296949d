import { toDiagnostic } from '../../core/diagnostic.ts';
import type { ModelFlags } from '../../pipeline/open/open-input.ts';
import { startHeadlessViewer, type Picture } from '../browser/headless-viewer.ts';
import { statOf } from '../../pipeline/files/disk-files.ts';
import { withMark } from '../../pipeline/files/marks.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { writeOutputs } from '../../pipeline/files/write-output.ts';
import { pairWithPictures } from './output-names.ts';
import { printPaths, report, reportFailure, withProgress } from './terminal.ts';

interface RenderFlags {
  output: string;
  size: [width: number, height: number];
  transparent?: boolean;
  liverySheet?: boolean;
  force?: boolean;
}

/** Models that are read while an earlier one is drawn. */
const READ_AHEAD = 2;

export async function render(models: string[], options: RenderFlags, flags: ModelFlags): Promise<void> {
  const pairs = pairWithPictures(models, options.output);
  const [width, height] = options.size;
  const request = { width, height, isTransparent: options.transparent, isLiverySheet: options.liverySheet };
  const viewer = await startHeadlessViewer();
  const draw = (path: string): Promise<Picture> =>
    viewer.draw(path, flags, request).catch((error: unknown) => ({ diagnostics: [toDiagnostic(error, path)] }));
  async function save(path: string, png: Uint8Array): Promise<void> {
    const output = { path, data: withMark('image', png), isNamed: path === absolute(options.output) };
    await writeOutputs([output], { reads: viewer.reads, force: options.force }).then(
      () => printPaths([path]),
      (error: unknown) => reportFailure(error, path),
    );
  }

  await withProgress('Rendering', async ({ signal, onProgress, clear }) => {
    const cancelled = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason as Error)),
    );
    const pictures = pairs.slice(0, READ_AHEAD).map(([path]) => draw(path));
    // What is in a picture's way may be a map of a later model, so it stays until all have been read.
    const replacements = new Map<string, Uint8Array>();
    for (const [at, [, output]] of pairs.entries()) {
      const [picture] = pictures.splice(0, 1);
      pictures.push(...pairs.slice(at + READ_AHEAD, at + READ_AHEAD + 1).map(([next]) => draw(next)));
      const { png, diagnostics } = await Promise.race([picture, cancelled]);
      clear();
      report(diagnostics);
      if (png && statOf(output)) replacements.set(output, png);
      else if (png) await save(output, png);
      if (pairs.length > 1) onProgress((at + 1) / pairs.length);
    }
    clear();
    for (const [output, png] of replacements) await save(output, png);
  }).finally(() => viewer.close());
}
