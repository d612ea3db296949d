import { InputError, toDiagnostic } from '../../core/diagnostic.ts';
import { startHeadlessViewer, type Picture } from '../browser/headless-viewer.ts';
import { isSameFile, writeOutput } from '../files/write-output.ts';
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
      await save(drawn, output, output === absolute(options.output)).catch((error: unknown) =>
        reportFailure(error, path),
      );
      if (pairs.length > 1) onProgress((at + 1) / pairs.length);
    }
  }).finally(() => viewer.close());
}

async function save({ png, diagnostics, mapFiles }: Picture, output: string, wasNamed: boolean): Promise<void> {
  report(diagnostics);
  if (!png) return;
  // Beside ship.ase, ship.png is as likely its texture as its picture.
  if (!wasNamed && mapFiles.some((map) => isSameFile(map, output)))
    throw new InputError('the picture would overwrite a map of the model: choose another folder', { file: output });
  await writeOutput(output, png);
  console.log(printable(shortPath(output)));
}
