import { countOf, InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { Warn } from '../../asset/asset.ts';
import { offsetAfter } from '../../text/words.ts';
import type { Solid } from './solid.ts';

const SPACE = 32;
const COUNT = 80;
const HEADER_BYTES = 84;
/** A normal, three corners and a word of colour. */
const FACET = { corners: 12, colour: 48, bytes: 50 };
/** Magics names a usual colour in the header. */
const MAGICS_MARK = 'COLOR=';
/** MeshLab writes this header of Magics, but sets the top bit as VisCAM does. */
const MESHLAB_MARK = 'COLOR=\x7f\x7f\x7f MATERIAL=';
/** With VisCAM and SolidView, it says that a facet has a colour of its own. With Magics, it says that it has none. */
const TOP_BIT = 0x8000;
const UNPAINTED = [0.8, 0.8, 0.8];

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
  return { positions, ...readColours(bytes.subarray(0, COUNT), facets, count) };
}

/** A facet's own colour has five bits a channel: from red up for Magics, and from blue up for VisCAM. */
function readColours(header: Uint8Array, facets: DataView, count: number): Pick<Solid, 'colours' | 'opacity'> {
  const words = new Uint16Array(count);
  for (let facet = 0; facet < count; facet++) words[facet] = facets.getUint16(FACET.bytes * facet + FACET.colour, true);
  const mark = offsetAfter(header.subarray(0, -4), MAGICS_MARK);
  const isMagics = mark >= 0 && offsetAfter(header, MESHLAB_MARK) < 0;
  if (!isMagics && !words.some((word) => word >= TOP_BIT)) return {};

  const usual = isMagics ? Array.from(header.subarray(mark, mark + 4), (byte) => byte / 255) : UNPAINTED;
  const shifts = mark < 0 ? [10, 5, 0] : [0, 5, 10];
  const colours = new Float32Array(9 * count);
  for (let at = 0; at < colours.length; at++) {
    const word = words[Math.floor(at / 9)];
    colours[at] = word >= TOP_BIT === isMagics ? usual[at % 3] : ((word >> shifts[at % 3]) & 31) / 31;
  }
  // A writer that gives no alpha leaves the header's padding there.
  return { colours, opacity: isMagics && header[mark + 3] > SPACE ? usual[3] : 1 };
}
