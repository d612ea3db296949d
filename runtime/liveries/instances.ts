import { BufferGeometry, InstancedBufferAttribute, type InstancedMesh } from 'three';
import type { PaintJob } from '../../core/model/livery.ts';
import { COLOURS, createPalette, fillPalette, type Palette } from '../materials/livery.ts';
import { append, type Shader } from '../materials/shader-edits.ts';

/** One attribute for each of `COLOURS`. A GPU has only 16, so the amount of dirt is the fourth number of its colour. */
const ATTRIBUTES = COLOURS.map((name) => `instance_${name}`);

/** A geometry may be shared, so each mesh that is painted by instance gets one of its own, over the same vertices. */
const owners = new WeakMap<BufferGeometry, InstancedMesh>();
/** What it takes from the shared one, apart from its attributes. */
const SHARED = [
  'name',
  'index',
  'morphAttributes',
  'morphTargetsRelative',
  'groups',
  'drawRange',
  'boundingBox',
  'boundingSphere',
  'userData',
] as const;

export const hasInstancePaint = (geometry: BufferGeometry): boolean => geometry.hasAttribute(ATTRIBUTES[0]);

/** After `addLivery`. Where the uniform `byInstance` is set, each instance's attributes take the place of the palette. */
export function addInstancePaint(shader: Shader): void {
  const varyings = ATTRIBUTES.map((name) => `v_${name}`);
  const declared = `flat varying vec4 ${varyings.join()};`;
  append(shader, 'vertexShader', {
    common: `attribute vec4 ${ATTRIBUTES.join()};\n${declared}`,
    uv_vertex: ATTRIBUTES.map((name) => `v_${name} = ${name};`).join('\n'),
  });
  // These hide the uniforms of the same names from the rest of `main`.
  const locals = COLOURS.map((name, at) => `vec3 ${name} = byInstance ? ${varyings[at]}.rgb : ${name};`);
  append(shader, 'fragmentShader', {
    common: `uniform bool byInstance;\n${declared}`,
    clipping_planes_fragment: `${locals.join('\n')}\nfloat dirt = byInstance ? ${varyings[2]}.a : dirt;`,
  });
}

/** Paints one instance, or all. Those of a mesh that had no paint by instance start as `before`. */
export function paintInstances(
  mesh: InstancedMesh,
  before: Palette,
  paint: Partial<PaintJob>,
  instance?: number,
): void {
  if (owners.get(mesh.geometry) !== mesh) giveOwnGeometry(mesh, before);
  const palette = fillPalette(createPalette(), paint);
  const [first, end] = instance === undefined ? [0, mesh.instanceMatrix.count] : [instance, instance + 1];
  COLOURS.forEach((name, index) => {
    const attribute = mesh.geometry.getAttribute(ATTRIBUTES[index]);
    const { r, g, b } = palette[name];
    for (let at = first; at < end; at++) {
      if (paint[name]) attribute.setXYZ(at, r, g, b);
      if (paint.dirt !== undefined) attribute.setW(at, paint.dirt);
    }
    attribute.needsUpdate = true;
  });
}

function giveOwnGeometry(mesh: InstancedMesh, before: Palette): void {
  const shared = mesh.geometry;
  const kept = Object.fromEntries(SHARED.map((name) => [name, shared[name]]));
  mesh.geometry = Object.assign(new BufferGeometry(), kept, { attributes: { ...shared.attributes } });
  owners.set(mesh.geometry, mesh);
  COLOURS.forEach((colour, at) => {
    const start = [...before[colour], before.dirt];
    const inherited = shared.attributes[ATTRIBUTES[at]]?.array;
    const values = Float32Array.from(
      { length: 4 * mesh.instanceMatrix.count },
      (_, lane) => inherited?.[lane] ?? start[lane % 4],
    );
    mesh.geometry.setAttribute(ATTRIBUTES[at], new InstancedBufferAttribute(values, 4));
  });
}
