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

/** The digits cover every byte but themselves. */
function glbChecksum(glb: Buffer): [at: number, digits: string] {
  const at = glb.subarray(0, HEAD_BYTES).indexOf(GLB_KEY) + GLB_KEY.length;
  return [at, inHex(crc32(glb.subarray(at + BLANK.length), crc32(glb.subarray(0, at))))];
}

const MARKS = {
  bin: {
    // The format has its own.
    add: (bin) => bin,
    isIntact: (file) =>
      hasMagic(file) && file.length >= HEADER.end && file.readUInt32LE(HEADER.checksum) === checksumOf(file, crc32),
  },
  glb: {
    add(glb) {
      const [at, digits] = glbChecksum(glb);
      glb.write(digits, at);
      return glb;
    },
    isIntact(file) {
      const [at, digits] = glbChecksum(file);
      return file.toString('latin1', at, at + digits.length) === digits;
    },
  },
  image: pngMark('image'),
  bake: pngMark('bake'),
  mask: pngMark('mask'),
  /** Only its red is a bake. */
  orm: pngMark('orm'),
  code: commentMark('//'),
  palette: commentMark('#'),
} satisfies Record<string, Mark>;

const bytesOf = (data: Uint8Array | string): Buffer => (typeof data === 'string' ? Buffer.from(data) : asBuffer(data));

/** A GLB is marked in place. */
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
