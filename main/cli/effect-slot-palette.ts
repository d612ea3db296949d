import {
  gimpPalette,
  GRADIENT_SIZE,
  listSwatches,
  photoshopPalette,
  widgetGradient,
} from '../../core/effects/slot-machine/palette.ts';
import { join } from '../../core/files/paths.ts';
import { withMark } from '../../pipeline/files/marks.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { writeOutputs } from '../../pipeline/files/write-output.ts';
import { encodePng } from '../../pipeline/images/encode-png.ts';
import { printPaths } from './terminal.ts';

/** What an artist needs to paint the slot machine's skins. */
export async function writeSlotPalette({ output, force }: { output: string; force?: boolean }): Promise<void> {
  const swatches = listSwatches();
  const gradient = { width: GRADIENT_SIZE, height: GRADIENT_SIZE, pixels: widgetGradient() };
  const files = {
    'slot-machine.aco': photoshopPalette(swatches),
    'slot-machine.gpl': withMark('palette', gimpPalette('Slot machine (entSkin3)', swatches)),
    'widget-gradient.png': withMark('image', await encodePng(gradient)),
  };
  const outputs = Object.entries(files).map(([name, data]) => ({ path: join(absolute(output), name), data }));
  await writeOutputs(outputs, { force });
  printPaths(outputs.map(({ path }) => path));
}
