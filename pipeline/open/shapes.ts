import { BoxGeometry, PlaneGeometry, SphereGeometry, type BufferGeometry } from 'three';
import { TeapotGeometry } from 'three/addons/geometries/TeapotGeometry.js';
import { InputError } from '../../core/diagnostic.ts';
import { SHAPES } from '../../core/model/shapes.ts';
import type { Attribute } from '../../core/geometry/attribute.ts';
import { assembleModel } from '../../core/geometry/assemble.ts';
import { createMaterial } from '../../core/model/material.ts';
import { IDENTITY_FRAME, type Model } from '../../core/model/model.ts';
import { didYouMean } from '../../core/suggest.ts';

interface Shape {
  geometry: () => BufferGeometry;
  /** How many equal runs of vertices each cover the whole image. */
  patches: number;
}

const SHAPE_TABLE: Record<(typeof SHAPES)[number], Shape> = {
  'shape:sphere': { geometry: () => new SphereGeometry(1, 96, 48), patches: 1 },
  'shape:cube': { geometry: () => new BoxGeometry(2, 2, 2), patches: 6 },
  'shape:plane': { geometry: () => new PlaneGeometry(2, 2), patches: 1 },
  'shape:teapot': { geometry: () => new TeapotGeometry(0.75, 12), patches: 32 },
};

export function buildShape(path: string): Model {
  const key = SHAPES.find((shape) => shape === path.toLowerCase());
  if (!key) throw new InputError(`there is no such shape: use ${SHAPES.join(', ')}${didYouMean(path, SHAPES)}`);
  const { geometry, patches } = SHAPE_TABLE[key];
  const { attributes, index } = geometry();
  const rows = Uint32Array.from(index?.array ?? []);
  const [positions, normals, uvs] = [attributes.position, attributes.normal, attributes.uv].map(
    ({ itemSize, array }): Attribute => ({ size: itemSize, values: Float32Array.from(array), rows }),
  );
  const uvSets = patches > 1 ? [uvs, { ...uvs, values: sideBySide(uvs.values, patches) }] : [uvs];
  const perTriangle = (value: number): Int32Array => new Int32Array(rows.length / 3).fill(value);

  const name = key.slice('shape:'.length);
  return assembleModel(
    {
      positions,
      normals,
      uvSets,
      nodes: perTriangle(0),
      materials: perTriangle(0),
      uvSetMasks: perTriangle(2 ** uvSets.length - 1),
    },
    [{ name, parent: -1, isObject: true, frame: [...IDENTITY_FRAME] }],
    [createMaterial(name)],
  );
}

/** A unique UV set to bake on: each patch gets a cell of a grid, with a gutter. */
function sideBySide(uvs: Float32Array, patches: number): Float32Array {
  const across = Math.ceil(Math.sqrt(patches));
  const cells = [across, Math.ceil(patches / across)];
  return uvs.map((value, at) => {
    const patch = Math.floor((at * patches) / uvs.length);
    const cell = at % 2 === 0 ? patch % across : Math.floor(patch / across);
    return (cell + 0.03 + 0.94 * value) / cells[at % 2];
  });
}
