import type { GLTF } from '@gltf-transform/core';
import { AXES, storable, turnedBy, type Numbers } from '../../../geometry/engine-space.ts';
import { getOrInsert } from '../../../memoize.ts';
import { lightsOf } from '../details.ts';
import { BYTE, FLOAT, SHORT, UNSIGNED_BYTE, UNSIGNED_SHORT } from '../elements.ts';
import { LIGHTS, setExtension } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';
import { accessorReferences, pointerOf } from '../references.ts';

/** For each number of an element: which old one it is, and its factor. */
type Shuffle = [from: number, factor: number][];
type Kind = 'length' | 'place' | 'direction' | 'tangent' | 'sizes' | 'turn' | 'matrix' | 'aim' | 'aiming matrix';

const SIGNED: Record<number, GLTF.AccessorComponentType | undefined> = {
  [UNSIGNED_BYTE]: BYTE,
  [UNSIGNED_SHORT]: SHORT,
};
const ATTRIBUTES: Record<string, Kind | undefined> = {
  POSITION: 'place',
  NORMAL: 'direction',
  TANGENT: 'tangent',
  TRANSLATION: 'place',
  ROTATION: 'turn',
  SCALE: 'sizes',
  inverseBindMatrices: 'matrix',
};
const LENGTHS = /^(znear|zfar|xmag|ymag|range|thicknessFactor|attenuationDistance)$/;

/**
 * Makes the glTF as if it had been made with another up axis and unit. Each node's own axes are named anew too, but for
 * those of a camera or a light, which must go on looking along its -Z.
 */
export function moveToEngineSpace(gltf: Gltf, { up, scale }: { up: keyof typeof AXES; scale: number }): void {
  if (up === 'y' && scale === 1) return;
  const { json } = gltf;
  const space = new EngineSpace(gltf, up, scale);
  const aiming = up === 'y' ? new Set<number>() : aimingNodes(json);
  const kindOf = (node: number, property: string): Kind | undefined => {
    if (aiming.has(node))
      return ({ translation: 'place', rotation: 'aim', matrix: 'aiming matrix' } as const)[property];
    return ({ translation: 'place', rotation: 'turn', scale: 'sizes', matrix: 'matrix' } as const)[property];
  };

  json.nodes?.forEach((node, index) => {
    if (aiming.has(index) && !node.matrix) node.rotation ??= [0, 0, 0, 1];
    for (const property of ['translation', 'rotation', 'scale', 'matrix'] as const)
      node[property] &&= space.change(node[property], kindOf(index, property));
  });
  const measured = [
    ...(json.cameras ?? []).flatMap((camera) => [camera.perspective, camera.orthographic]),
    ...lightsOf(json),
    ...(json.materials ?? []).map(({ extensions }) => extensions?.KHR_materials_volume),
  ] as (Record<string, number> | undefined)[];
  for (const owner of measured) for (const key in owner) if (LENGTHS.test(key)) owner[key] *= scale;

  for (const { owner, key, use } of accessorReferences(json))
    owner[key] = space.changeAccessor(
      owner[key],
      use === 'offsets' && key === 'TANGENT' ? 'direction' : ATTRIBUTES[key],
    );
  for (const animation of json.animations ?? []) {
    const { channels, samplers } = animation;
    // Channels that move different things may share a sampler.
    const [outputs, numbers] = [samplers.map(({ output }) => output), new Map<string, number>()];
    const taken = new Set<number>();
    for (const channel of channels) {
      const [, list, node, ...rest] = pointerOf(channel).split('/');
      const property = rest.at(-1) ?? '';
      const kind = list === 'nodes' ? kindOf(Number(node), property) : LENGTHS.test(property) ? 'length' : undefined;
      const { sampler } = channel;
      channel.sampler = getOrInsert(numbers, `${sampler} ${kind}`, () => {
        const number = taken.has(sampler) ? samplers.length : sampler;
        taken.add(sampler);
        samplers[number] = { ...samplers[sampler], output: space.changeAccessor(outputs[sampler], kind) };
        return number;
      });
    }
  }
}

/** The nodes that hold a camera or a light and nothing else. One that has more to do hands that to a new child. */
function aimingNodes({ nodes = [], skins = [] }: GLTF.IGLTF): Set<number> {
  const joints = new Set(skins.flatMap((skin) => skin.joints));
  const aiming = new Set<number>();
  for (const [index, node] of nodes.slice().entries()) {
    const { name, camera, mesh, children = [], extensions: { [LIGHTS]: light } = {} } = node;
    if (camera === undefined && !light) continue;
    if (mesh === undefined && children.length === 0 && !joints.has(index)) {
      aiming.add(index);
      continue;
    }
    const child =
      nodes.push({ name: name && `${name} (aim)`, camera, extensions: light ? { [LIGHTS]: light } : undefined }) - 1;
    node.camera = undefined;
    setExtension(node, LIGHTS, undefined);
    node.children = [...children, child];
    aiming.add(child);
  }
  return aiming;
}

class EngineSpace {
  private readonly shuffles: Record<Exclude<Kind, 'aim'>, Shuffle>;
  private readonly changed = new Map<string, number>();

  constructor(
    private readonly gltf: Gltf,
    up: keyof typeof AXES,
    private readonly scale: number,
  ) {
    const { from, signs } = AXES[up];
    const direction: Shuffle = from.map((old, axis) => [old, signs[axis]]);
    const withW: Shuffle = [...direction, [3, 1]];
    const matrix = (columns: Shuffle): Shuffle =>
      columns.flatMap(([column, sign], at) =>
        withW.map(([row, factor]): Shuffle[number] => [
          4 * column + row,
          sign * factor * (at === 3 && row < 3 ? scale : 1),
        ]),
      );
    this.shuffles = {
      length: [[0, scale]],
      place: direction.map(([old, sign]) => [old, sign * scale]),
      direction,
      tangent: withW,
      sizes: from.map((old) => [old, 1]),
      turn: withW,
      matrix: matrix(withW),
      'aiming matrix': matrix([0, 1, 2, 3].map((column) => [column, 1])),
    };
  }

  /** The very same list, if this changes nothing of its kind. */
  change<List extends Numbers>(values: List, kind?: Kind): List {
    if (kind === undefined) return values;
    if (kind === 'aim') return turnedBy(AXES.z.turn, values);
    const shuffle = this.shuffles[kind];
    if (shuffle.every(([old, factor], lane) => old === lane && factor === 1)) return values;
    const changed = values.slice() as List;
    shuffle.forEach(([old, factor], lane) => {
      for (let at = 0; at < values.length; at += shuffle.length) changed[at + lane] = factor * values[at + old] + 0;
    });
    return storable(changed, this.scale);
  }

  /** The number of an accessor with the changed values. Whole numbers stay whole if they can. */
  changeAccessor(index: number, kind?: Kind): number {
    const { gltf } = this;
    if (kind === undefined) return index;
    return getOrInsert(this.changed, `${index} ${kind}`, () => {
      const old = gltf.floatsAt(index);
      const values = this.change(old, kind);
      if (values === old) return index;
      const copy = gltf.copy(index);
      const accessor = gltf.accessor(copy);
      if (accessor.componentType !== FLOAT && !accessor.normalized && values.some((value) => value < 0))
        accessor.componentType = SIGNED[accessor.componentType] ?? accessor.componentType;
      gltf.setFloats(accessor, values, { mayRound: kind !== 'place' });
      return copy;
    });
  }
}
