import { InputError } from '../../diagnostic.ts';
import { Chunk } from './chunk.ts';

const [EDITOR, MASTER_SCALE] = [0x3d3d, 0x100];
const INCH = 0.0254;
/** In metres, from a millimetre to a mile. */
const UNITS = [0.001, 0.01, 0.1, 0.3048, 0.9144, 1, 1000, 1609.344];

/** The chunk that holds the whole file, and the one in it that holds materials and objects. */
export function openFile(bytes: Uint8Array): { main: Chunk; editor?: Chunk } {
  if (bytes[0] !== 0x4d || bytes[1] !== 0x4d)
    throw new InputError('this is not a 3DS file: it does not start with "MM"');
  const file = new Chunk(0, new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  // Some exporters pad the file, and some get its size wrong. The chunks inside have sizes of their own.
  const main = file.next(bytes.length);
  return { main, editor: main.first(EDITOR) };
}

/**
 * The metres in a unit. Max writes the master scale in inches, but a 1 says nothing: other programs write that whatever
 * their unit. Undefined for a scale that is no known unit.
 */
export function unitOf(editor: Chunk | undefined): number | undefined {
  const inches = editor?.first(MASTER_SCALE)?.float() || 1;
  return inches === 1 ? 1 : UNITS.find((metres) => Math.abs((inches * INCH) / metres - 1) < 1e-3);
}

export const read3dsUnit = (bytes: Uint8Array): number => unitOf(openFile(bytes).editor) ?? 1;
