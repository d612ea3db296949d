import type { GLTF } from '@gltf-transform/core';
import { InputError, messageOf } from '../../diagnostic.ts';
import { extensionOf } from '../../files/paths.ts';
import type { ReadContext } from '../reader.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { memoize } from '../../memoize.ts';
import { LineCounter } from '../../text/line-counter.ts';
import { decodeText } from '../../text/text-file.ts';
import { bytesOfDataUri, pathOfUri } from '../embedded-image.ts';
import { findLongIntegers, type LongIntegers } from './long-integers.ts';

export interface Container {
  json: GLTF.IGLTF;
  longIntegers: LongIntegers;
  /** The binary chunk of a GLB. */
  body?: Uint8Array;
}

const JSON_START = 20;
const CHUNK_HEADER = 8;
/** The extensions that glTF gives to buffers. A model can have no other kind of file read as one. */
const BUFFER_EXTENSIONS = ['bin', 'glbin', 'glbuf'];

/** Either kind is read under either extension. */
export function openContainer(bytes: Uint8Array, file: string): Container {
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== 'glTF') return parseJson(bytes, file);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = bytes.length < JSON_START ? JSON_START : view.getUint32(8, true);
  if (bytes.length < size) throw new InputError(`the file is cut short: it has ${bytes.length} of its ${size} bytes`);
  const jsonEnd = JSON_START + view.getUint32(12, true);
  const parsed = parseJson(bytes.subarray(JSON_START, jsonEnd), file);
  return { ...parsed, body: bytes.subarray(jsonEnd + (view.getUint32(4, true) === 1 ? 0 : CHUNK_HEADER)) };
}

function parseJson(bytes: Uint8Array, file: string): Container {
  enforceLimit(LIMITS.textBytes, bytes.length);
  // Some exporters pad it with zeros.
  const text = decodeText(bytes).replace(/(?<!\0)\0+$/, '');
  if (!/^\s*\{/.test(text)) throw new InputError('this is not glTF: it starts with neither "glTF" nor a JSON object');
  try {
    return { json: JSON.parse(text) as GLTF.IGLTF, longIntegers: findLongIntegers(text) };
  } catch (error) {
    const offset = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? text.length);
    throw new InputError('its JSON is damaged or cut short', new LineCounter(text, file).place(offset));
  }
}

/** A buffer that only stands in for compressed data has no bytes. */
export function readBuffers({ json, body }: Container, { readCompanion }: ReadContext): Uint8Array[] {
  const readFile = memoize((path: string): Uint8Array => {
    if (!BUFFER_EXTENSIONS.includes(extensionOf(path)))
      throw new InputError(`the buffer "${path}" is not read: its name must end in .bin`);
    const buffer = readCompanion(path, [path], LIMITS.binaryBytes);
    if ('missing' in buffer) throw new InputError(`the buffer ${buffer.missing}`);
    return buffer.bytes;
  });
  return (json.buffers ?? []).map(({ uri, byteLength, extensions = {} }, index) => {
    if (Object.values(extensions).some((value) => (value as { fallback?: boolean }).fallback)) return new Uint8Array(0);
    const bytes = (uri ? (bytesOfDataUri(uri) ?? readFile(pathOfUri(uri))) : body) ?? new Uint8Array(0);
    if (bytes.length < byteLength && (uri || index === 0)) {
      const name = uri && !bytesOfDataUri(uri) ? `the buffer "${pathOfUri(uri)}"` : `buffer ${index}`;
      throw new InputError(`${name} is cut short: it has ${bytes.length} of its ${byteLength} bytes`);
    }
    return bytes;
  });
}
