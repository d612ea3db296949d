import { countOf, InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { Warn } from '../../asset/asset.ts';
import { offsetAfter } from '../../text/words.ts';
import type { Solid } from './solid.ts';

const COUNT = 80;
const HEADER_BYTES = 84;
/** A normal, three corners and a word of colour. */
const FACET = { corners: 12, colour: 48, bytes: 50 };
/** Magics names a colour in the header, for the facets that have this bit set. */
const USUAL_COLOUR = { mark: 'COLOR=', bit: 0x8000 };

const countIn = (bytes: Uint8Array): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(COUNT, true);

export function isAsLongAsItSays(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER_BYTES && bytes.length === HEADER_BYTES + FACET.bytes * countIn(bytes);
}

/** three's loader would do, but loading it takes longer than reading most files. */
export function readBinarySolid(bytes: Uint8Array, warn: Warn): Solid {
  if (bytes.length < HEADER_BYTES)
    throw new InputError('this is not an STL: it has neither "solid" nor a whole header');
  const [count, room] = [countIn(bytes), Math.floor((bytes.length - HEADER_BYTES) / FACET.bytes)];
  if (room < count)
    throw new InputError(`the file is cut short, or is not an STL: it has ${room} of its ${countOf(count, 'facet')}`);
  enforceLimit(LIMITS.triangles, count);
  if (room > count && bytes.subarray(HEADER_BYTES + FACET.bytes * count).some(Boolean))
    warn(`its header counts ${countOf(count, 'facet')}, but it has room for ${room}: the rest is left out`);

  const facets = new DataView(bytes.buffer, bytes.byteOffset + HEADER_BYTES, FACET.bytes * count);
  const positions = new Float32Array(9 * count);
  for (let facet = 0; facet < count; facet++) {
    for (let lane = 0; lane < 9; lane++)
      positions[9 * facet + lane] = facets.getFloat32(FACET.bytes * facet + FACET.corners + 4 * lane, true);
  }
  const mark = offsetAfter(bytes.subarray(0, COUNT - 4), USUAL_COLOUR.mark);
  const usual = bytes.subarray(mark);
  return { positions, colours: mark < 0 ? undefined : readColours(facets, count, usual) };
}

/** A facet's own colour has five bits a channel. */
function readColours(facets: DataView, count: number, usual: Uint8Array): Float32Array {
  return new Float32Array(9 * count).map((_, at) => {
    const word = facets.getUint16(FACET.bytes * Math.floor(at / 9) + FACET.colour, true);
    return word & USUAL_COLOUR.bit ? usual[at % 3] / 255 : ((word >> (5 * (at % 3))) & 31) / 31;
  });
}
