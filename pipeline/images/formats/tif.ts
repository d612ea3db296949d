import { InputError, messageOf } from '../../../core/diagnostic.ts';
import type { Texture } from '../../../core/images/image.ts';
import { decodeWithSharp } from '../decode-with-sharp.ts';

/** How the library words a sound file that it cannot read. */
const UNUSUAL = /not a whole number|samples out of range|not configured|unsupported/i;

/** Its first page. */
export async function decode(bytes: Buffer): Promise<Texture> {
  try {
    return await decodeWithSharp(bytes, { autoOrient: true });
  } catch (error) {
    if (!UNUSUAL.test(messageOf(error))) throw error;
    throw new InputError(
      'this TIFF is of a kind that Drydock does not read: save it as RGB or grey, with 8, 16 or 32 bits and LZW or ZIP',
    );
  }
}
