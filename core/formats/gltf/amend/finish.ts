import type { GLTF } from '@gltf-transform/core';
import { groupBy } from '../../../group-by.ts';
import { isObject } from '../details.ts';
import { DRACO, MESHOPT, packedRangeOf, type Gltf } from '../gltf.ts';
import { restoreLongIntegers } from '../long-integers.ts';
import { GlbBuffer } from '../write/buffer.ts';
import { packGlb, padded } from '../write/container.ts';
import type { Pruner } from './prune.ts';
import { storeAccessors } from './store.ts';

interface Stamp {
  generator: string;
  extras: object;
}

/** Bytes that several views have in common are written once. */
interface Span {
  start: number;
  end: number;
  place?: number;
}

/** The amended glTF as a GLB. `stamp` goes at the start of its `asset`. */
export async function finishGlb(gltf: Gltf, pruner: Pruner, stamp: Stamp): Promise<Uint8Array> {
  const isReplaced = (index?: number): boolean => index !== undefined && gltf.unstored.has(gltf.accessor(index));
  const changed = gltf.primitives.filter(
    ({ attributes, indices, extensions }) =>
      extensions?.[DRACO] && [...Object.values(attributes), indices].some(isReplaced),
  );
  if (changed.length > 0) await (await import('./draco-encoder.ts')).repackDraco(gltf, changed);
  pruner.pruneAccessors();
  await storeAccessors(gltf);
  pruner.prune('bufferViews');

  const buffer = layOut(gltf);
  return packGlb(restoreLongIntegers(textOf(gltf.json, stamp), gltf.longIntegers), buffer.pieces);
}

/** Joined by hand, since an object would put keys that look like numbers before the stamp's. */
function textOf({ asset, ...rest }: GLTF.IGLTF, stamp: Stamp): string {
  const { generator: _, version: _version, extras = {}, ...others } = asset ?? {};
  const entries = Object.entries(isObject(extras) ? extras : { extras });
  const own = entries.filter(([key]) => !Object.hasOwn(stamp.extras, key));
  // glTF allows no empty list.
  const lists = Object.entries(rest).filter(
    ([key, value]) => key === 'extras' || !Array.isArray(value) || value.length > 0,
  );
  const ending = (fields: object): string =>
    JSON.stringify(fields)
      .replace(/^\{(?!\})/, ',')
      .replace(/^\{/, '');
  const start = JSON.stringify({ asset: { generator: stamp.generator, version: '2.0', extras: stamp.extras } });
  return start.slice(0, -3) + [Object.fromEntries(own), others, Object.fromEntries(lists)].map(ending).join('');
}

/** Puts the bytes of every view into one buffer. Compressed views unpack into a second one, which has no bytes. */
function layOut(gltf: Gltf): GlbBuffer {
  const { json } = gltf;
  const views = (json.bufferViews ?? []).map((view) => ({ view, bytes: gltf.stored.get(view) ?? new Uint8Array() }));
  const spans = spansOf(views.map(({ bytes }) => bytes));
  const buffer = new GlbBuffer({ accessors: [], bufferViews: [] });
  let unpackedLength = 0;
  for (const { view, bytes } of views) {
    const span = spans.get(bytes) as Span;
    span.place ??= buffer.addPiece(new Uint8Array(bytes.buffer, span.start, span.end - span.start));
    const range = packedRangeOf(view);
    Object.assign(range ?? view, { buffer: 0, byteOffset: span.place + bytes.byteOffset - span.start || undefined });
    if (!range) continue;
    Object.assign(view, { buffer: 1, byteOffset: unpackedLength || undefined });
    unpackedLength += padded(view.byteLength);
  }

  const [first] = (json.buffers ?? []).filter(({ extensions }) => !MESHOPT.some((name) => extensions?.[name]));
  const buffers: GLTF.IBuffer[] =
    buffer.byteLength > 0 ? [{ ...first, uri: undefined, byteLength: buffer.byteLength }] : [];
  const packing = MESHOPT.find((name) => views.some(({ view }) => view.extensions?.[name]));
  if (packing) {
    buffers.push({ byteLength: unpackedLength, extensions: { [packing]: { fallback: true } } });
    gltf.declare(packing, { isRequired: true });
  }
  json.buffers = buffers;
  return buffer;
}

function spansOf(pieces: Uint8Array[]): Map<Uint8Array, Span> {
  const spans = new Map<Uint8Array, Span>();
  for (const neighbours of groupBy(pieces, ({ buffer }) => buffer).values()) {
    let span: Span | undefined;
    for (const piece of neighbours.sort((a, b) => a.byteOffset - b.byteOffset)) {
      const start = piece.byteOffset;
      // A span starts at a multiple of four bytes, and so must each view.
      if (!span || start >= span.end || (start - span.start) % 4 !== 0) span = { start, end: start };
      span.end = Math.max(span.end, start + piece.length);
      spans.set(piece, span);
    }
  }
  return spans;
}
