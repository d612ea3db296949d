import { dirname } from 'pathe';
import { InputError, toDiagnostic } from '../../core/diagnostic.ts';
import { isShape } from '../../core/model/shapes.ts';
import { startHeadlessViewer, type Picture } from '../browser/headless-viewer.ts';
import { statOf } from '../../pipeline/files/disk-files.ts';
import { isSameFile, writeOutput } from '../../pipeline/files/write-output.ts';
import { signPng } from '../../pipeline/images/sign-png.ts';
import { isWrittenByDrydock } from '../../pipeline/open/list-assets.ts';
import { editsOf, type EffectFlags } from './effect-flags.ts';
import { absolute, type ModelFlags } from './flags.ts';
import { pairWithOutputs } from './output-names.ts';
import { printable, report, reportFailure, shortPath, withProgress } from './terminal.ts';

interface RenderFlags extends EffectFlags {
  output: string;
  size: [width: number, height: number];
  transparent?: boolean;
  livery?: string;
  liverySheet?: boolean;
}

/** Models that are read while an earlier one is drawn. */
const READ_AHEAD = 2;

export async function render(models: string[], options: RenderFlags, flags: ModelFlags): Promise<void> {
  const pairs = pairWithOutputs(models, options.output, 'png');
  const {
    size: [width, height],
    livery,
    transparent: isTransparent,
    liverySheet: isLiverySheet,
  } = options;
  const request = { width, height, livery, isTransparent, isLiverySheet };
  const sourceFolders = new Set(pairs.flatMap(([path]) => (isShape(path) ? [] : dirname(path))));
  const viewer = await startHeadlessViewer();
  const draw = (path: string): Promise<Picture> =>
    viewer
      .draw(path, { root: flags.root, edits: editsOf(flags, options) }, request)
      .catch((error: unknown) => ({ diagnostics: [toDiagnostic(error, path)], mapFiles: [] }));

  await withProgress('Rendering', async ({ signal, onProgress, clear }) => {
    const cancelled = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason as Error)),
    );
    const pictures = pairs.slice(0, READ_AHEAD).map(([path]) => draw(path));
    for (const [at, [path, output]] of pairs.entries()) {
      const [picture] = pictures.splice(0, 1);
      pictures.push(...pairs.slice(at + READ_AHEAD, at + READ_AHEAD + 1).map(([next]) => draw(next)));
      const drawn = await Promise.race([picture, cancelled]);
      clear();
      for (const map of drawn.mapFiles) sourceFolders.add(dirname(map));
      await save(drawn, output, output === absolute(options.output), sourceFolders).catch((error: unknown) =>
        reportFailure(error, path),
      );
      if (pairs.length > 1) onProgress((at + 1) / pairs.length);
    }
  }).finally(() => viewer.close());
}

async function save(
  { png, diagnostics, mapFiles }: Picture,
  output: string,
  wasNamed: boolean,
  sourceFolders: Set<string>,
): Promise<void> {
  report(diagnostics);
  if (!png) return;
  // Beside ship.ase, ship.png is as likely its texture as its picture, or the texture of another model.
  const mayBeMap = (): boolean =>
    mapFiles.some((map) => isSameFile(map, output)) ||
    (!isWrittenByDrydock(output) && [...sourceFolders].some((folder) => isSameFile(folder, dirname(output))));
  if (!wasNamed && statOf(output) && mayBeMap())
    throw new InputError('the picture would overwrite what may be a map: choose another folder', { file: output });
  await writeOutput(output, signPng(png));
  console.log(printable(shortPath(output)));
}
