import { readFileSync } from 'node:fs';
// @ts-expect-error: it has no types.
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, LoopOnce, Mesh, Texture, Vector3, type AnimationClip, type Object3D } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { MeshPoser } from '../../core/animation/pose-mesh.ts';
import type { Model } from '../../core/model/model.ts';
import { DEFAULT_RECIPE } from '../../core/recipe/recipe.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { exportModel } from '../../pipeline/export/export-model.ts';
import type { ExportRequest } from '../../pipeline/export/export-request.ts';

export async function exported(
  model: Model,
  output: string,
  settings: Partial<ExportRequest['settings']> = {},
  baked: ExportRequest['baked'] = [],
) {
  const request = {
    model,
    output,
    isNamed: true,
    baked,
    settings: { ...DEFAULT_RECIPE.settings, ...settings },
  };
  return { ...(await exportModel(request, new DiskFiles())), bytes: new Uint8Array(readFileSync(output)) };
}

/** What Khronos's validator calls an error. */
export async function validationErrors(glb: Uint8Array): Promise<string[]> {
  const { issues } = await validateBytes(glb, { maxIssues: 0 });
  const messages: { severity: number; code: string; pointer: string; message: string }[] = issues.messages;
  return messages
    .filter(({ severity }) => severity === 0)
    .map(({ code, pointer, message }) => `${code} ${pointer} ${message}`);
}

export function loadWithThree(glb: Uint8Array) {
  const loader = new GLTFLoader().register((parser) => {
    // Node has no images. Everything else about a texture is still read.
    Object.assign(parser, { loadImageSource: () => Promise.resolve(new Texture()) });
    return { name: 'no images' };
  });
  return loader.parseAsync(glb.slice().buffer, '');
}

/** The corners of each triangle in world space, front face counter-clockwise, as three.js would draw them. */
export async function trianglesByThree(glb: Uint8Array, clip?: number, time = 0) {
  return trianglesIn(await loadWithThree(glb), clip, time);
}

export function trianglesIn(
  { scene, animations }: { scene: Object3D; animations: AnimationClip[] },
  clip?: number,
  time = 0,
) {
  if (clip !== undefined) {
    const mixer = new AnimationMixer(scene);
    Object.assign(mixer.clipAction(animations[clip]).setLoop(LoopOnce, 1).play(), { clampWhenFinished: true });
    mixer.setTime(time);
  }
  scene.updateMatrixWorld(true);
  const triangles: number[][][] = [];
  scene.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const { array } = mesh.geometry.index;
    const order = mesh.matrixWorld.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const place = (vertex: number) => mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())).toArray();
    for (let at = 0; at < array.length; at += 3) triangles.push(order.map((corner) => place(array[at + corner])));
  });
  return triangles;
}

export function posedTriangles(model: Model, clip?: number, time = 0) {
  const { positions } = new MeshPoser(model).pose(clip === undefined ? undefined : model.clips![clip], time);
  const { indices } = model.mesh;
  return Array.from({ length: indices.length / 3 }, (_, at) =>
    Array.from(indices.subarray(3 * at, 3 * at + 3), (vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)]),
  );
}

/**
 * How far two sets of triangles differ, as a share of their size, whatever their order. It compares the mean of each
 * product of a corner's coordinate and the next corner's, which a change of winding alters too.
 */
export function differenceOf(first: number[][][], second: number[][][]) {
  const size = first.flat(2).reduce((most, value) => Math.max(most, Math.abs(value)), 1e-30);
  const [a, b] = [first, second].map((triangles) => {
    const sums = new Float64Array(16);
    for (const corners of triangles) {
      corners.forEach((corner, at) => {
        const [here, next] = [corner, corners[(at + 1) % 3]].map((point) => [...point.map((value) => value / size), 1]);
        for (let cell = 0; cell < 16; cell++) sums[cell] += here[cell >> 2] * next[cell & 3];
      });
    }
    return sums;
  });
  return Math.max(...a.map((sum, cell) => Math.abs(sum - b[cell]) / a[15]));
}
