import { join } from 'pathe';
import {
  gimpPalette,
  GRADIENT_SIZE,
  listSwatches,
  photoshopPalette,
  widgetGradient,
} from '../../core/effects/slot-machine/palette.ts';
import { writeOutputs, type Output } from '../../pipeline/files/write-output.ts';
import { encodePng } from '../../pipeline/images/encode-png.ts';
import { absolute } from './flags.ts';
import { printable, shortPath } from './terminal.ts';

/** What an artist needs to paint the slot machine's skins. */
export async function writeSlotPalette({ output }: { output: string }): Promise<void> {
  const swatches = listSwatches();
  const gradient = { width: GRADIENT_SIZE, height: GRADIENT_SIZE, pixels: widgetGradient() };
  const files = {
    'slot-machine.aco': photoshopPalette(swatches),
    'slot-machine.gpl': gimpPalette('Slot machine (entSkin3)', swatches),
    'widget-gradient.png': await encodePng(gradient),
  };
  const outputs = Object.entries(files).map(([name, content]): Output => [join(absolute(output), name), content]);
  await writeOutputs(outputs);
  for (const [path] of outputs) console.log(printable(shortPath(path)));
}
