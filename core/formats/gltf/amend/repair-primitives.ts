import type { GLTF } from '@gltf-transform/core';
import { saturate } from '../../../arithmetic.ts';
import type { Warn } from '../../../asset/asset.ts';
import { InputError } from '../../../diagnostic.ts';
import { allFinite } from '../../../geometry/finite.ts';
import { smoothNormals } from '../../../geometry/normals.ts';
import { BY_ANGLE } from '../../../geometry/smoothing.ts';
import { FLOAT, greatestOf, lanesOf, UNSIGNED_INT, UNSIGNED_SHORT } from '../elements.ts';
import { QUANTISATION } from '../extensions.ts';
import { DRACO, TRIANGLES, UV_SETS, type Gltf } from '../gltf.ts';
import { textureInfosOf } from '../references.ts';
import { influenceSetsOf, trianglesOf } from '../surfaces.ts';
import { placingOf } from '../textures.ts';
import { materialUsersOf } from '../variants.ts';
import { NOT_A_NUMBER } from './repair-storage.ts';

const STANDARD = /^(POSITION|NORMAL|TANGENT|(TEXCOORD|COLOR|JOINTS|WEIGHTS)_(0|[1-9]\d*))$/;
/** The component types that glTF allows besides floats, and those that quantisation adds. `n` is normalised. */
const FORMATS: Record<string, [plain: string, quantised: string] | undefined> = {
  POSITION: ['', '5120 5120n 5121 5121n 5122 5122n 5123 5123n'],
  NORMAL: ['', '5120n 5122n'],
  TANGENT: ['', '5120n 5122n'],
  TEXCOORD: ['5121n 5123n', '5120 5120n 5121 5122 5122n 5123'],
  COLOR: ['5121n 5123n', ''],
  WEIGHTS: ['5121n 5123n', ''],
};
const TYPES: Record<string, GLTF.AccessorType[] | undefined> = {
  POSITION: ['VEC3'],
  NORMAL: ['VEC3'],
  TANGENT: ['VEC4'],
  TEXCOORD: ['VEC2'],
  COLOR: ['VEC3', 'VEC4'],
  JOINTS: ['VEC4'],
  WEIGHTS: ['VEC4'],
};
/** The validator's own. */
const LENGTH_TOLERANCE = 0.00674;
const WRONG_TYPE = 'vertex data of a type that glTF does not allow there';

export function repairPrimitives(gltf: Gltf, note: Warn): void {
  const repairer = new PrimitiveRepairer(gltf, note);
  for (const mesh of gltf.json.meshes ?? []) {
    const targets = mesh.primitives.reduce((most, each) => Math.max(most, each.targets?.length ?? 0), 0);
    for (const primitive of mesh.primitives) repairer.repair(primitive, targets);
    if (mesh.weights && mesh.weights.length !== targets) {
      mesh.weights = fitWeights(mesh.weights, targets);
      note(UNFIT_WEIGHTS);
    }
  }
}

export const UNFIT_WEIGHTS = 'morph weights that did not fit the targets';
export const fitWeights = (weights: number[], length: number): number[] | undefined =>
  length > 0 ? Array.from({ length }, (_, at) => weights[at] ?? 0) : undefined;

class PrimitiveRepairer {
  private readonly seen = new Set<GLTF.IAccessor>();

  constructor(
    private readonly gltf: Gltf,
    private readonly note: Warn,
  ) {}

  repair(primitive: GLTF.IMeshPrimitive, targetCount: number): void {
    const { gltf } = this;
    if (primitive.attributes.POSITION === undefined) return;
    const position = gltf.accessor(primitive.attributes.POSITION);
    const count = gltf.valuesOf(position).length / 3;
    if (!primitive.extensions?.[DRACO]) {
      this.repairNames(primitive);
      this.repairIndices(primitive, position);
    }
    for (const owner of [primitive.attributes, ...(primitive.targets ?? [])]) {
      for (const name of Object.keys(owner)) {
        if (!(name in primitive.attributes)) {
          delete owner[name];
          this.note('a morph target for an attribute that the mesh lacks');
        } else this.repairAttribute(primitive, owner, name, count);
      }
    }
    const zeros = (type: 'VEC2' | 'VEC3'): number =>
      gltf.add(new Float32Array(lanesOf({ type }) * count), { type, componentType: FLOAT });
    for (let target = 0; target < targetCount; target++) {
      if (Object.keys(primitive.targets?.[target] ?? {}).length > 0) continue;
      const POSITION = zeros('VEC3');
      Object.assign(gltf.accessor(POSITION), { min: [0, 0, 0], max: [0, 0, 0] });
      (primitive.targets ??= [])[target] = { POSITION };
      this.note('parts of one mesh with unequal morph targets');
    }
    let blank: number | undefined;
    for (let set = this.uvSetsNeededBy(primitive) - 1; set >= 0; set--) {
      if (`TEXCOORD_${set}` in primitive.attributes) continue;
      primitive.attributes[`TEXCOORD_${set}`] = blank ??= zeros('VEC2');
      this.note('a mesh that lacked a UV set which its material reads, or which comes before another');
    }
  }

  private uvSetsNeededBy(primitive: GLTF.IMeshPrimitive): number {
    const materials = materialUsersOf(primitive).map(({ material = -1 }) => this.gltf.json.materials?.[material]);
    const read = textureInfosOf(materials).flatMap(({ info }) => [info.texCoord ?? 0, placingOf(info).texCoord ?? 0]);
    const held = Object.keys(primitive.attributes).flatMap((name) => /^TEXCOORD_(\d+)$/.exec(name)?.[1] ?? []);
    return Math.min(Math.max(-1, ...read, ...held.map(Number)) + 1, UV_SETS);
  }

  /** What glTF has no name for, or no place, becomes a custom attribute. */
  private repairNames({ attributes, targets = [] }: GLTF.IMeshPrimitive): void {
    for (const name of Object.keys(attributes).sort()) {
      const [, kind, set] = /^(COLOR|JOINTS|WEIGHTS)_(\d+)$/.exec(name) ?? [];
      const isStray =
        kind === 'COLOR'
          ? !TYPES.COLOR?.includes(this.gltf.accessor(attributes[name]).type) ||
            (set !== '0' && !(`COLOR_${Number(set) - 1}` in attributes))
          : Number(set) >= influenceSetsOf(attributes);
      if (name.startsWith('_') || (STANDARD.test(name) && !isStray)) continue;
      for (const owner of [attributes, ...targets].filter((each) => name in each)) {
        owner[`_${name}`] = owner[name];
        delete owner[name];
      }
      this.note(`an attribute ${name}, which is now _${name}`);
    }
  }

  private repairIndices(primitive: GLTF.IMeshPrimitive, position: GLTF.IAccessor): void {
    const { gltf } = this;
    const positions = gltf.floatsOf(position);
    if ((primitive.mode ?? TRIANGLES) >= TRIANGLES && gltf.isPlain(position) && !allFinite(positions)) {
      const all = trianglesOf(gltf.cornersOf(primitive, position.count), primitive.mode);
      const isSound = (first: number): boolean =>
        all.subarray(first, first + 3).every((vertex) => allFinite(positions.subarray(3 * vertex, 3 * vertex + 3)));
      const sound = all.filter((_, corner) => isSound(corner - (corner % 3)));
      // A primitive must have a triangle, and one with no area draws nothing.
      primitive.indices = gltf.addIndices(sound.length > 0 ? sound : new Uint32Array(3));
      primitive.mode = TRIANGLES;
      this.note(NOT_A_NUMBER);
    }
    if (primitive.indices === undefined) return;
    const accessor = gltf.accessor(primitive.indices);
    const [values, restart] = [gltf.valuesOf(accessor), greatestOf(accessor.componentType)];
    const isAllowed =
      /^512[135]$/.test(`${accessor.componentType}`) && accessor.type === 'SCALAR' && !accessor.normalized;
    if (isAllowed && !(position.count > restart && values.includes(restart))) return;
    primitive.indices = gltf.addIndices(Uint32Array.from(values));
    this.note('indices of a type that cannot hold them');
  }

  private repairAttribute(
    primitive: GLTF.IMeshPrimitive,
    owner: Record<string, number>,
    name: string,
    count: number,
  ): void {
    const { gltf } = this;
    const old = gltf.accessor(owner[name]);
    if (gltf.valuesOf(old).length > count * lanesOf(old)) {
      owner[name] = gltf.copy(owner[name], gltf.valuesOf(old).subarray(0, count * lanesOf(old)));
      this.note('vertex lists of unequal length');
    }
    const kind = name.replace(/_\d+$/, '');
    const isOffset = owner !== primitive.attributes;
    if (STANDARD.test(name)) this.repairType(owner, name, kind, isOffset);
    const accessor = gltf.accessor(owner[name]);
    if (this.seen.has(accessor)) return;
    this.seen.add(accessor);
    this.repairFormat(accessor, kind, isOffset);
    if (isOffset || !gltf.isPlain(accessor)) return;
    if (kind === 'NORMAL' || kind === 'TANGENT') this.repairDirections(primitive, accessor);
    const colours = kind === 'COLOR' && accessor.componentType === FLOAT ? gltf.floatsOf(accessor) : undefined;
    if (!colours?.some((value) => value < 0 || value > 1)) return;
    gltf.setValues(accessor, colours.map(saturate));
    this.note('vertex colours outside 0 to 1');
  }

  private repairType(owner: Record<string, number>, name: string, kind: string, isOffset: boolean): void {
    const { gltf } = this;
    const old = gltf.accessor(owner[name]);
    // A tangent's sign does not morph.
    const isTurn = isOffset && kind === 'TANGENT';
    if (isTurn ? old.type === 'VEC3' : TYPES[kind]?.includes(old.type)) return;
    if (!(isTurn && old.type === 'VEC4'))
      throw new InputError(`a mesh has ${name} as ${old.type}, which glTF does not allow`);
    const values = gltf.valuesOf(old).filter((_, at) => at % 4 < 3);
    owner[name] = gltf.copy(owner[name], values, { ...old, type: 'VEC3' });
    this.note(WRONG_TYPE);
  }

  private repairFormat(accessor: GLTF.IAccessor, kind: string, isOffset: boolean): void {
    const { gltf } = this;
    const { type, componentType, normalized } = accessor;
    const format = `${componentType}${normalized ? 'n' : ''}`;
    const [plain, quantised] = (FORMATS[kind] ?? []).map((list) => list.split(' ').includes(format));
    if (kind === 'JOINTS') {
      if (format === '5121' || format === '5123') return;
      gltf.setValues(accessor, Uint16Array.from(gltf.valuesOf(accessor)), { type, componentType: UNSIGNED_SHORT });
    } else if (componentType === FLOAT || (plain ?? componentType !== UNSIGNED_INT)) return;
    else if (isOffset && (kind === 'COLOR' || kind === 'TEXCOORD') && normalized) return;
    else if (quantised && !(isOffset && /^512[13]/.test(format))) {
      if (gltf.json.extensionsRequired?.includes(QUANTISATION)) return;
      gltf.declare(QUANTISATION, { isRequired: true });
    } else gltf.setValues(accessor, gltf.floatsOf(accessor), { type, componentType: FLOAT });
    this.note(WRONG_TYPE);
  }

  private repairDirections(primitive: GLTF.IMeshPrimitive, accessor: GLTF.IAccessor): void {
    const [old, lanes] = [this.gltf.floatsOf(accessor), lanesOf(accessor)];
    const isSound = (at: number): boolean =>
      Math.abs(Math.sqrt(old[at] ** 2 + old[at + 1] ** 2 + old[at + 2] ** 2) - 1) <= LENGTH_TOLERANCE &&
      (lanes === 3 || Math.abs(old[at + 3]) === 1);
    let first = 0;
    while (first < old.length && isSound(first)) first += lanes;
    if (first >= old.length) return;

    const values = old.slice();
    let standIns: Float32Array | undefined;
    for (let at = first; at < old.length; at += lanes) {
      if (isSound(at)) continue;
      const length = Math.hypot(old[at], old[at + 1], old[at + 2]);
      if (length > 1e-20 && length < Infinity) for (let lane = at; lane < at + 3; lane++) values[lane] /= length;
      else {
        standIns ??= this.normalsOf(primitive);
        const [x, y, z] = standIns.subarray((3 * at) / lanes);
        const way = lanes === 3 ? [x, y, z] : Math.abs(y) < 0.9 ? [z, 0, -x] : [y, -x, 0];
        values.set(Math.hypot(...way) > 0 ? way.map((value) => value / Math.hypot(...way)) : [0, 1, 0], at);
      }
      if (lanes === 4) values[at + 3] = old[at + 3] < 0 ? -1 : 1;
    }
    this.gltf.setFloats(accessor, values);
    this.note(`${lanes === 3 ? 'normals' : 'tangents'} that were not of unit length`);
  }

  /** For each vertex, as its faces give it. */
  private normalsOf(primitive: GLTF.IMeshPrimitive): Float32Array {
    const { attributes, mode = TRIANGLES } = primitive;
    const values = this.gltf.floatsAt(attributes.POSITION);
    const normals = new Float32Array(values.length);
    if (mode < TRIANGLES) return normals;
    const rows = trianglesOf(this.gltf.cornersOf(primitive, values.length / 3), mode);
    const masks = new Int32Array(rows.length / 3);
    const made = smoothNormals({ size: 3, values, rows }, { masks, groups: masks.map(() => BY_ANGLE) });
    rows.forEach((vertex, corner) =>
      normals.set(made.values.subarray(3 * made.rows[corner], 3 * made.rows[corner] + 3), 3 * vertex),
    );
    return normals;
  }
}
