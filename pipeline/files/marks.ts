import { crc32 } from 'node:zlib';
import type { FileSource } from '../../core/files/file-source.ts';
import { checksumOf } from '../../core/formats/bin/checksum.ts';
import { hasMagic, HEADER } from '../../core/formats/bin/layout.ts';
import { LIMITS } from '../../core/limits.ts';
import { version } from '../../package.json';
import { asBuffer } from '../as-buffer.ts';
import { startOf } from './disk-files.ts';

// A mark says that Drydock wrote a file. It is inside, to survive a checkout, and has a checksum, since editors keep it.

interface Mark {
  add(content: Buffer): Buffer;
  isIntact(file: Buffer): boolean;
}

const HEAD_BYTES = 256;
/** A KTX2 lists its levels before its texts. */
const IMAGE_HEAD_BYTES = 1024;
const PNG_HEADER_BYTES = 33;
const PNG_TEXT = 'tEXtSoftware\0Drydock';
const GLB_KEY = '"drydockChecksum":"';
const BLANK = '00000000';

/** For the start of a GLB's `asset`, which must come first. Marking fills it in. */
export const GLB_STAMP = { generator: `Drydock ${version}`, extras: { drydockChecksum: BLANK } };

const inHex = (checksum: number): string => checksum.toString(16).padStart(BLANK.length, '0');

/** A text chunk after the header. */
function pngMark(kind: string): Mark {
  const chunkFor = (header: Buffer, rest: Buffer): Buffer => {
    const text = `${PNG_TEXT} ${kind} ${inHex(crc32(rest, crc32(header)))}`;
    const chunk = Buffer.from(`size${text}csum`, 'latin1');
    chunk.writeUInt32BE(text.length - 4);
    chunk.writeUInt32BE(crc32(text), text.length + 4);
    return chunk;
  };
  const end = PNG_HEADER_BYTES + chunkFor(Buffer.alloc(1), Buffer.alloc(1)).length;
  return {
    add(png) {
      const [header, rest] = [png.subarray(0, PNG_HEADER_BYTES), png.subarray(PNG_HEADER_BYTES)];
      return Buffer.concat([header, chunkFor(header, rest), rest]);
    },
    isIntact: (file) =>
      chunkFor(file.subarray(0, PNG_HEADER_BYTES), file.subarray(end)).equals(file.subarray(PNG_HEADER_BYTES, end)),
  };
}

export type ImageMark = 'image' | 'bake' | 'mask' | 'orm';

/** For an image that is no PNG, which must have this text near its start or its end. Marking fills it in. */
export const blankImageMark = (kind: ImageMark): string => `Drydock ${kind} ${BLANK}`;

function imageMark(kind: ImageMark): Mark {
  const png = pngMark(kind);
  const isPng = (file: Buffer): boolean => file.toString('latin1', 1, 4) === 'PNG';
  const key = blankImageMark(kind).slice(0, -BLANK.length);
  const placeIn = (file: Buffer): number => {
    const early = file.subarray(0, IMAGE_HEAD_BYTES).indexOf(key);
    return (early >= 0 ? early : file.indexOf(key, -HEAD_BYTES)) + key.length;
  };
  return {
    add: (file) => (isPng(file) ? png.add(file) : withDigits(file, placeIn(file))),
    isIntact: (file) => (isPng(file) ? png.isIntact(file) : hasDigits(file, placeIn(file))),
  };
}

/** The last line, so that `#version` and the line numbers stay. Git may turn the line ends into CRLF. */
function commentMark(opener: string): Mark {
  const unixText = (bytes: Buffer): string => bytes.toString('latin1').replace(/\r+\n/g, '\n');
  const lineFor = (text: string): string => `${opener} Written by Drydock, checksum ${inHex(crc32(text))}\n`;
  return {
    add(content) {
      const lines = content.at(-1) === 10 ? content : Buffer.concat([content, Buffer.from('\n')]);
      return Buffer.concat([lines, Buffer.from(lineFor(unixText(lines)))]);
    },
    isIntact(file) {
      const text = unixText(file);
      return text.endsWith(lineFor(text.slice(0, -lineFor('').length)));
    },
  };
}

/** They cover every byte but themselves. */
const digitsFor = (file: Buffer, at: number): string =>
  inHex(crc32(file.subarray(at + BLANK.length), crc32(file.subarray(0, at))));

function withDigits(file: Buffer, at: number): Buffer {
  file.write(digitsFor(file, at), at);
  return file;
}

function hasDigits(file: Buffer, at: number): boolean {
  const digits = file.toString('latin1', at, at + BLANK.length);
  return /^[\da-f]+$/.test(digits) && digits === digitsFor(file, at);
}

const placeInGlb = (glb: Buffer): number => glb.subarray(0, HEAD_BYTES).indexOf(GLB_KEY) + GLB_KEY.length;

const MARKS = {
  bin: {
    // The format has its own.
    add: (bin) => bin,
    isIntact: (file) =>
      hasMagic(file) && file.length >= HEADER.end && file.readUInt32LE(HEADER.checksum) === checksumOf(file, crc32),
  },
  glb: { add: (glb) => withDigits(glb, placeInGlb(glb)), isIntact: (file) => hasDigits(file, placeInGlb(file)) },
  image: imageMark('image'),
  bake: imageMark('bake'),
  mask: imageMark('mask'),
  /** Only its red is a bake. */
  orm: imageMark('orm'),
  code: commentMark('//'),
  palette: commentMark('#'),
} satisfies Record<string, Mark>;

const bytesOf = (data: Uint8Array | string): Buffer => (typeof data === 'string' ? Buffer.from(data) : asBuffer(data));

/** A GLB, and an image that is no PNG, is marked in place. */
export function withMark(kind: keyof typeof MARKS, data: Uint8Array | string): Uint8Array {
  return MARKS[kind].add(bytesOf(data));
}

/** Whether Drydock wrote these bytes, as that kind if one is given, and nobody has changed them. */
export function hasIntactMark(data: Uint8Array | string, kind?: keyof typeof MARKS): boolean {
  return (kind ? [MARKS[kind]] : Object.values(MARKS)).some((mark) => mark.isIntact(bytesOf(data)));
}

/** For listings of models and pictures. It reads only the head, so the file may have been changed since. */
export function isWrittenByDrydock(path: string): boolean {
  const start = startOf(path, HEAD_BYTES);
  const text = start.toString('latin1');
  return (
    hasMagic(start) || text.startsWith(PNG_TEXT, PNG_HEADER_BYTES + 4) || /^glTF.*"generator":"Drydock /s.test(text)
  );
}

/** Whether it is a mask that Drydock wrote, and nobody has changed. Either way, the answer depends on the file. */
export function isUntouchedMask(path: string, files: FileSource): boolean {
  return files.exists(path) && isWrittenByDrydock(path) && hasIntactMark(files.read(path, LIMITS.binaryBytes), 'mask');
}
