import { join } from 'pathe';
import { expect, test } from 'vitest';
import { fixTJunctions } from '../../core/geometry/t-junctions.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { ensureTangents, openModel } from '../../pipeline/open/open-model.ts';
import { tempFolder } from '../support/files.ts';
import { differenceOf, exported, posedTriangles, trianglesByThree, validationErrors } from '../support/glb.ts';
import { CORPUS, expectedIn } from './shared.ts';

const { models } = expectedIn('models') as { models: { file: string }[] };

test.each(models)('$file gives a valid GLB of the same shape, and needs one repair at most', async ({ file }) => {
  const { model } = await openModel(
    { origin: 'disk', path: join(CORPUS, 'models', file), choices: [] },
    new DiskFiles(),
  );
  const { bytes } = await exported(await ensureTangents({ model }), `${tempFolder()}/a.glb`);
  expect(await validationErrors(bytes)).toEqual([]);
  expect(differenceOf(posedTriangles(model), await trianglesByThree(bytes))).toBeLessThan(1e-5);

  const fixed = fixTJunctions(model).model;
  expect(fixTJunctions(fixed).model === fixed).toBe(true);
});
