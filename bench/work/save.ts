import { copyFileSync, readFileSync } from 'node:fs';
import { f3dCommand, withDisplay } from '../support/f3d.ts';
import { DRYDOCK, median, scratchFolder, sideBySide } from '../support/measure.ts';
import { timeSave, withWindow } from '../support/window.ts';

const SAVES = 7;

/**
 * Seconds from a save of this model as GLB until the new pixels exist, then those that F3D takes to load and draw it
 * at the same size. Each save moves every vertex.
 */
export async function measureSave(source: string): Promise<number[]> {
  const folder = scratchFolder();
  const versions = ['1', '1.01'].map((scale) => {
    sideBySide([[...DRYDOCK, 'convert', source, '-o', `${folder}/${scale}.glb`, '--scale', scale]], 1);
    return readFileSync(`${folder}/${scale}.glb`);
  });
  const model = `${scratchFolder()}/model.glb`;
  copyFileSync(`${folder}/1.glb`, model);

  const { times, size } = await withWindow([model], async (page) => {
    const untilDrawn: number[] = [];
    for (let save = 1; save <= SAVES; save++)
      untilDrawn.push((await timeSave(page, model, versions[save % 2])).at(-1) ?? NaN);
    return {
      times: untilDrawn,
      size: await page.locator('canvas').evaluate(({ width, height }: HTMLCanvasElement) => [width, height]),
    };
  });
  const [f3d] = await withDisplay(() => sideBySide([f3dCommand(model, `${folder}/f3d.png`, size)]));
  return [median(times) / 1000, f3d.seconds];
}
