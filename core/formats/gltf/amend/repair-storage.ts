import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { allFinite, zeroBadValues } from '../../../geometry/finite.ts';
import { getOrInsert } from '../../../memoize.ts';
import { rangeOf } from '../../../model/bounds.ts';
import {
  arrayTypeOf,
  elementBytesOf,
  FLOAT,
  holds,
  lanesOf,
  readElements,
  TARGETS,
  UNSIGNED_INT,
} from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { accessorReferences, type AccessorReference } from '../references.ts';
import { EMPTY } from './repair-structure.ts';

export const NOT_A_NUMBER = 'values that were not numbers';
const MISLAID = 'data that was laid out against the rules';

/** Accessors whose values or place break a rule, whatever they are for. */
export function repairStorage(gltf: Gltf, note: Warn): void {
  const references = accessorReferences(gltf.json);
  repairLayout(gltf, references, note);
  repairUnused(gltf, references, note);
  const bounded = new Set(
    references.filter(({ key }) => key === 'POSITION' || key === 'input').map(({ owner, key }) => owner[key]),
  );
  gltf.json.accessors?.forEach((accessor, index) => {
    if (accessor.normalized && accessor.componentType >= UNSIGNED_INT) {
      delete accessor.normalized;
      note('floats that were marked as normalised');
    }
    if (accessor.bufferView === undefined && accessor.byteOffset !== undefined) {
      delete accessor.byteOffset;
      note(MISLAID);
    }
    const isBare = (bounded.has(index) && !(accessor.min && accessor.max)) || !mayBeBounds(accessor);
    if (!isBare && !gltf.isPlain(accessor)) return;
    if (accessor.componentType === FLOAT && !allFinite(gltf.floatsOf(accessor))) {
      const values = gltf.floatsOf(accessor).slice();
      zeroBadValues(values);
      gltf.setValues(accessor, values);
      note(NOT_A_NUMBER);
    }
    if (accessor.sparse && !(rises(gltf, accessor.sparse) && liesWell(gltf, accessor, accessor.sparse))) {
      gltf.setValues(accessor, gltf.valuesOf(accessor));
      note(MISLAID);
    }
    if (!isBare && !accessor.min && !accessor.max) return;
    const range = rangeOf(gltf.valuesOf(accessor), lanesOf(accessor));
    const round = accessor.componentType === FLOAT ? Math.fround : Number;
    const fits = (end: 'min' | 'max'): boolean =>
      accessor[end] === undefined ||
      (Array.isArray(accessor[end]) &&
        accessor[end].every(Number.isFinite) &&
        accessor[end].map(round).join() === range[end].join());
    if (!isBare && fits('min') && fits('max')) return;
    Object.assign(accessor, range);
    note('bounds that were missing or wrong');
  });
}

const allowsStride = ({ byteStride = 0, byteLength, target }: GLTF.IBufferView): boolean =>
  byteStride >= 4 && byteStride % 4 === 0 && byteStride <= Math.min(252, byteLength) && target !== TARGETS.indices;

/** What nothing in sight uses must keep the rules too. It keeps its number, which an unknown extension may name. */
function repairUnused(gltf: Gltf, references: AccessorReference[], note: Warn): void {
  const { accessors = [], bufferViews = [] } = gltf.json;
  const used = new Set(references.map(({ owner, key }) => owner[key]));
  const mislaid = new Set(bufferViews.filter((view) => view.byteStride !== undefined && !allowsStride(view)));
  accessors.forEach((accessor, index) => {
    const { bufferView, byteOffset, componentType, count } = accessor;
    if (count === 0 && !used.has(index)) {
      gltf.setValues(accessor, new (arrayTypeOf(componentType))(lanesOf(accessor)));
      note(EMPTY);
    } else if (bufferView !== undefined) {
      const view = gltf.view(bufferView);
      if (!mislaid.has(view) && isAligned(view, byteOffset, componentType)) return;
      gltf.setValues(accessor, gltf.valuesOf(accessor));
      note(MISLAID);
    }
  });
  for (const view of mislaid) {
    delete view.byteStride;
    note(MISLAID);
  }
  for (const view of bufferViews.filter(({ byteLength }) => byteLength === 0)) {
    gltf.stored.set(view, new Uint8Array((view.byteLength = 4)));
    note(EMPTY);
  }
}

/** What can be told without the values, which a decoder may hold. */
const mayBeBounds = ({ min, max, type, componentType }: GLTF.IAccessor): boolean =>
  [min, max].every(
    (end) =>
      end === undefined ||
      (Array.isArray(end) &&
        end.length === lanesOf({ type }) &&
        end.every((value) => Number.isFinite(value) && (componentType === FLOAT || holds(componentType, value)))),
  );

const liesWell = (gltf: Gltf, accessor: GLTF.IAccessor, { indices, values }: GLTF.IAccessorSparse): boolean =>
  /^512[135]$/.test(`${indices.componentType}`) &&
  [indices, { componentType: accessor.componentType, ...values }].every(({ bufferView, byteOffset, componentType }) => {
    const view = gltf.view(bufferView);
    return !(view.target ?? view.byteStride) && isAligned(view, byteOffset, componentType);
  });

const isAligned = (view: GLTF.IBufferView, byteOffset: number | undefined, componentType: number): boolean =>
  [view.byteOffset, byteOffset].every((offset = 0) => offset % arrayTypeOf(componentType).BYTES_PER_ELEMENT === 0);

function rises(gltf: Gltf, { indices, count }: GLTF.IAccessorSparse): boolean {
  const format = { type: 'SCALAR', componentType: indices.componentType } as const;
  const rows = readElements(gltf.bytesOf(indices.bufferView).subarray(indices.byteOffset), format, count);
  return count > 0 && rows.every((row, at) => at === 0 || row > rows[at - 1]);
}

/** An accessor that breaks a rule where it lies gets a view of its own. */
function repairLayout(gltf: Gltf, references: AccessorReference[], note: Warn): void {
  const firstUse = new Map<object, AccessorReference['use']>();
  const firstUser = new Map<GLTF.IBufferView, GLTF.IAccessor>();
  const copies = new Map<string, number>();
  for (const { owner, key, use: anyUse } of references) {
    // Their extension sets no rules of layout, so they may lie as vertices do.
    if (anyUse === 'instances') continue;
    const use = anyUse === 'offsets' ? 'vertices' : anyUse;
    if (getOrInsert(firstUse, gltf.accessor(owner[key]), () => use) !== use) {
      owner[key] = getOrInsert(copies, `${owner[key]} ${use}`, () => gltf.copy(owner[key]));
      note(MISLAID);
    }
    const accessor = gltf.accessor(owner[key]);
    if (accessor.bufferView === undefined) continue;
    const view = gltf.view(accessor.bufferView);
    const { byteStride, target = TARGETS[use] } = view;
    const { byteOffset = 0 } = accessor;
    const isTight = (): boolean =>
      elementBytesOf(accessor) % 4 === 0 && getOrInsert(firstUser, view, () => accessor) === accessor;
    const hasRightStride =
      use === 'vertices' ? (byteStride === undefined ? isTight() : allowsStride(view)) : byteStride === undefined;
    const startsWell =
      isAligned(view, byteOffset, accessor.componentType) && (use !== 'vertices' || byteOffset % 4 === 0);
    const sharesWell = TARGETS[getOrInsert(firstUse, view, () => use)] === TARGETS[use];
    if (hasRightStride && startsWell && sharesWell && target === TARGETS[use]) continue;
    gltf.setValues(accessor, gltf.valuesOf(accessor));
    note(MISLAID);
  }
  for (const image of gltf.json.images ?? []) {
    if (image.bufferView === undefined) continue;
    const view = gltf.view(image.bufferView);
    if (!(view.byteStride ?? view.target ?? firstUse.get(view))) continue;
    image.bufferView = gltf.addView(gltf.bytesOf(image.bufferView));
    note(MISLAID);
  }
}
