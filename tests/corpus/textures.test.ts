import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { halfValues } from '../../core/images/half.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { decodeImage } from '../../pipeline/images/decode-image.ts';
import { loadSkybox } from '../../pipeline/images/load-skybox.ts';
import { CORPUS, expectedIn } from './shared.ts';

const { textures } = expectedIn('textures') as { textures: { file: string; reference: string; note?: string }[] };
const decode = (file: string) => decodeImage(readFileSync(join(CORPUS, 'textures', file)), file);

test.each(textures.filter(({ reference }) => reference))(
  '$file matches its reference',
  async ({ file, reference, note }) => {
    const [image, expected] = [await decode(file), await decode(reference)];
    expect([image.width, image.height]).toEqual([expected.width, expected.height]);
    const isCompared = (at: number) => at % 4 < 3 || !note?.includes('compare RGB only');
    // Decoders round five bits to eight in more than one way.
    expect(
      image.pixels.reduce(
        (worst, value, at) => (isCompared(at) ? Math.max(worst, Math.abs(value - expected.pixels[at])) : worst),
        0,
      ),
    ).toBeLessThanOrEqual(1);
  },
);

test('the float cube map gives six faces of half floats', async () => {
  const path = join(CORPUS, 'textures/parse-dds/test-cube-dx10-rgba32f.dds');
  const { side, isHalfFloat, bytes } = await loadSkybox(path, new DiskFiles());
  expect([side, isHalfFloat]).toEqual([128, true]);
  // The file is six equal runs of mip levels after its header.
  const file = readFileSync(path);
  const lastFace = file.readFloatLE(148 + (5 * (file.length - 148)) / 6);
  expect(halfValues()[new Uint16Array(bytes.buffer)[5 * 4 * side * side]]).toBeCloseTo(lastFace, 3);
});
