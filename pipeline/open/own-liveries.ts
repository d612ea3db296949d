import { onInputError } from '../../core/installation-error.ts';
import type { FileSource, Pieces } from '../../core/files/file-source.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { hasMagic, HEADER, TABLE_ENTRY_BYTES } from '../../core/formats/bin/layout.ts';
import { LIVERY } from '../../core/formats/gltf/livery-extension.ts';
import { LIMITS } from '../../core/limits.ts';
import { isPaintJob, type Liveries, type Livery } from '../../core/model/livery.ts';
import { orUndefined } from '../../core/or-undefined.ts';
import { asBuffer } from '../as-buffer.ts';

const GLB = { size: 8, jsonLength: 12, json: 20 };

/**
 * The liveries that a GLB or a `.bin` was exported with. Every run asks, so only the head of any other file is read.
 * For a file that cannot be read, which its reader reports, it gives `last`.
 */
export async function ownLiveriesOf(model: string, files: FileSource, last?: Liveries): Promise<Liveries | undefined> {
  const peek = PEEKS.get(extensionOf(model));
  if (!peek) return undefined;
  const open = async (): Promise<Peeked> =>
    peek(files.open?.(model, LIMITS.binaryBytes) ?? files.read(model, LIMITS.binaryBytes));
  const peeked = await open().catch(onInputError((): Peeked => 'damaged'));
  return peeked === 'damaged' ? last : peeked;
}

type Peeked = Liveries | 'damaged' | undefined;

function peekGlb(file: Pieces): Peeked {
  const head = asBuffer(file.subarray(0, GLB.json));
  if (head.length < GLB.json || head.toString('latin1', 0, 4) !== 'glTF') return 'damaged';
  const [size, length] = [head.readUInt32LE(GLB.size), head.readUInt32LE(GLB.jsonLength)];
  if (size > file.length || length > LIMITS.textBytes.most) return 'damaged';
  const text = asBuffer(file.subarray(GLB.json, GLB.json + length));
  if (!text.includes(LIVERY)) return undefined;
  const json = orUndefined(() => JSON.parse(text.toString()) as { extensions?: Record<string, Partial<Liveries>> });
  if (!json) return 'damaged';
  const { livery, liveries } = json.extensions?.[LIVERY] ?? {};
  if (!isPaintJob(livery)) return undefined;
  const isLivery = (each: Livery): boolean => isPaintJob(each) && typeof each.name === 'string' && each.name !== '';
  return { livery, liveries: Array.isArray(liveries) ? liveries.filter(isLivery) : [] };
}

async function peekBin(file: Pieces): Promise<Peeked> {
  const head = asBuffer(file.subarray(0, HEADER.end));
  if (head.length < HEADER.end || !hasMagic(head) || head.readUInt32LE(HEADER.fileSize) !== file.length)
    return 'damaged';
  const tableEnd = HEADER.end + TABLE_ENTRY_BYTES * head.readUInt32LE(HEADER.sectionCount);
  if (!asBuffer(file.subarray(HEADER.end, tableEnd)).includes('LIVR')) return undefined;
  const { liveriesOfBin } = await import('../../core/formats/bin/livery-sections.ts');
  return liveriesOfBin(file.subarray(0, file.length));
}

const PEEKS = new Map<string, (file: Pieces) => Peeked | Promise<Peeked>>([
  ['glb', peekGlb],
  ['bin', peekBin],
]);
