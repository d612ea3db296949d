import { imageFormatOf } from '../../core/images/formats.ts';
import { asBuffer } from '../as-buffer.ts';
import { blankImageMark, withMark, type ImageMark } from '../files/marks.ts';
import { loadSharp } from '../images/load-sharp.ts';

const WEBP_HEADER_BYTES = 12;
const WEBP_HAS_ALPHA = 0x10;

/** Each puts a text where its format has room for one. */
const WITH_TEXT: Record<string, ((file: Buffer, text: string) => Promise<Uint8Array> | Uint8Array) | undefined> = {
  WebP: webpWithText,
  JPEG: jpegWithText,
  KTX2: ktx2WithText,
};

/** A copy of an image that Drydock has just encoded, with a mark. */
export async function markImage(kind: ImageMark, file: Uint8Array): Promise<Uint8Array> {
  const withText = WITH_TEXT[imageFormatOf(file)?.name ?? ''];
  return withMark(kind, withText ? await withText(asBuffer(file), blankImageMark(kind)) : file);
}

function riffChunk(name: string, content: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.from(`${name}size`), content, Buffer.alloc(content.length % 2)]);
  chunk.writeUInt32LE(content.length, 4);
  return chunk;
}

/** In a chunk at the end, which only the extended form of the file may have. */
async function webpWithText(file: Buffer, text: string): Promise<Uint8Array> {
  const chunks = [file.subarray(WEBP_HEADER_BYTES), riffChunk('DRYD', Buffer.from(text))];
  if (chunks[0].toString('latin1', 0, 4) !== 'VP8X') {
    const { width, height, hasAlpha } = await (await loadSharp())(file, { limitInputPixels: false }).metadata();
    const header = Buffer.alloc(10);
    header[0] = hasAlpha ? WEBP_HAS_ALPHA : 0;
    header.writeUIntLE(width - 1, 4, 3);
    header.writeUIntLE(height - 1, 7, 3);
    chunks.unshift(riffChunk('VP8X', header));
  }
  return riffChunk('RIFF', Buffer.concat([Buffer.from('WEBP'), ...chunks]));
}

/** In a comment, after the start marker and any JFIF segment, which must come first. */
function jpegWithText(file: Buffer, text: string): Uint8Array {
  const at = file[3] === 0xe0 ? 4 + file.readUInt16BE(4) : 2;
  const comment = Buffer.from([0xff, 0xfe, 0, text.length + 2]);
  return Buffer.concat([file.subarray(0, at), comment, Buffer.from(text), file.subarray(at)]);
}

async function ktx2WithText(file: Buffer, text: string): Promise<Uint8Array> {
  const { read, write } = await import('ktx-parse');
  const container = read(file);
  container.keyValue = { Drydock: text, ...container.keyValue };
  return write(container, { keepWriter: true });
}
