import { installedPath } from '../../pipeline/files/installation.ts';
import { DRYDOCK, scratchFolder, sideBySide } from '../support/measure.ts';

const FRAMES = 36;

/** The seconds of a turntable of the sample ship, and of a `render` for each of its frames. */
export function measureTurntable(): number[] {
  const folder = scratchFolder();
  const render = [...DRYDOCK, 'render', installedPath('assets/models/corvette/corvette.ase'), '-o'];
  const [turntable] = sideBySide(
    [[...render, `${folder}/ship.webp`, '--turntable', `${FRAMES}`, '--orbit', '0,30']],
    1,
  );
  const stills = Array.from({ length: FRAMES }, (_, frame) => [
    ...render,
    `${folder}/${frame}.png`,
    '--orbit',
    `${(360 * frame) / FRAMES},30`,
  ]);
  return [turntable.seconds, sideBySide(stills, 1).reduce((sum, { seconds }) => sum + seconds, 0)];
}
