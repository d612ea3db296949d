import { InputError } from '../../core/diagnostic.ts';
import { startHeadlessViewer } from '../browser/headless-viewer.ts';
import { isSameFile, writeOutput } from '../files/write-output.ts';
import { editsOf, type EffectFlags } from './effect-flags.ts';
import { absolute, type ModelFlags } from './flags.ts';
import { pairWithOutputs } from './output-names.ts';
import { printable, report, reportFailure, shortPath } from './terminal.ts';

interface RenderFlags extends EffectFlags {
  output: string;
  size: [width: number, height: number];
  transparent?: boolean;
  livery?: string;
  liverySheet?: boolean;
}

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
  try {
    for (const [path, output] of pairs) {
      try {
        const { png, diagnostics, mapFiles } = await viewer.draw(
          path,
          { root: flags.root, edits: editsOf(flags, options) },
          request,
        );
        report(diagnostics);
        if (!png) continue;
        // Beside ship.ase, ship.png is as likely its texture as its picture.
        if (output !== absolute(options.output) && mapFiles.some((map) => isSameFile(map, output))) {
          throw new InputError('the picture would overwrite a map of the model: choose another folder', {
            file: output,
          });
        }
        await writeOutput(output, png);
        console.log(printable(shortPath(output)));
      } catch (error) {
        reportFailure(error, path);
      }
    }
  } finally {
    await viewer.close();
  }
}
