import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { decodeImage } from '../../main/images/decode-image.ts';
import { CORPUS, expectedIn } from './shared.ts';

const { textures } = expectedIn('textures') as { textures: { file: string; reference: string }[] };
const decode = (file: string) => decodeImage(readFileSync(join(CORPUS, 'textures', file)), file);

test.each(textures.filter(({ reference }) => reference))('$file matches its reference', async ({ file, reference }) => {
  const [image, expected] = [await decode(file), await decode(reference)];
  expect([image.width, image.height]).toEqual([expected.width, expected.height]);
  // Decoders round five bits to eight in more than one way.
  expect(
    image.pixels.reduce((worst, value, at) => Math.max(worst, Math.abs(value - expected.pixels[at])), 0),
  ).toBeLessThanOrEqual(1);
});
