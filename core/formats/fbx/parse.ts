import type { ReadContext } from '../reader.ts';
import { BINARY_MAGIC, parseBinary } from './parse-binary.ts';
import { parseText } from './parse-text.ts';
import type { FbxRecord, IsEnough } from './record.ts';

export function parseFbx(
  bytes: Uint8Array,
  { file, inflate }: Pick<ReadContext, 'file' | 'inflate'>,
  isEnough?: IsEnough,
): FbxRecord {
  const isBinary = String.fromCharCode(...bytes.subarray(0, BINARY_MAGIC.length)) === BINARY_MAGIC;
  return isBinary ? parseBinary(bytes, inflate, isEnough) : parseText(bytes, file, isEnough);
}
