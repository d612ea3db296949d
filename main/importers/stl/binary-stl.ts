import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { countOf, InputError } from '../../../core/diagnostic.ts';
import { enforceLimit, LIMITS } from '../../../core/limits.ts';
import { linearToSrgb } from '../../../core/settings/colour.ts';
import { facetCount, FACET_BYTES, HEADER_BYTES, type Solid } from './solid.ts';

export function readBinarySolid(bytes: Uint8Array): Solid {
  if (bytes.length < HEADER_BYTES)
    throw new InputError('this is not an STL: it has neither "solid" nor a whole header');
  const [count, room] = [facetCount(bytes), Math.floor((bytes.length - HEADER_BYTES) / FACET_BYTES)];
  if (room < count)
    throw new InputError(`the file is cut short, or is not an STL: it has ${room} of its ${countOf(count, 'facet')}`);
  enforceLimit(LIMITS.triangles, count);
  // The loader takes a padded file for text.
  const { buffer } = new Uint8Array(bytes.subarray(0, HEADER_BYTES + FACET_BYTES * count));
  const { position, color } = new STLLoader().parse(buffer).attributes;
  return {
    positions: position.array as Float32Array,
    colours: (color?.array as Float32Array | undefined)?.map(linearToSrgb),
  };
}
