import { Color, type ColorRepresentation, type InstancedMesh, type Material, type Mesh, type Object3D } from 'three';
import { LIVERY } from '../../core/formats/gltf/livery-extension.ts';
import { linearToTyped } from '../../core/model/colour.ts';
import type { Livery, PaintJob } from '../../core/model/livery.ts';
import type { Rgb } from '../../core/model/material.ts';
import { noSuchName } from '../../core/suggest.ts';
import { COLOURS, copyPalette, createPalette, fillPalette } from '../materials/livery.ts';
import { hasInstancePaint, paintInstances } from './instances.ts';
import { isPaintable, OWN_PAINT, ownPaintOf, type Paintable } from './paintable.ts';

/** A colour is sRGB from 0 to 255, as a recipe holds it, or whatever three.js's `Color` takes. `dirt` goes from 0 to 1. */
export type Paint = Partial<Record<(typeof COLOURS)[number], Rgb | ColorRepresentation> & { dirt: number }>;

/** Without the keys that `paint` leaves out, and sharing nothing with it. */
export function typedPaintOf(paint: Paint): Partial<PaintJob> {
  const typed: Partial<PaintJob> = paint.dirt === undefined ? {} : { dirt: paint.dirt };
  for (const name of COLOURS) {
    const colour = paint[name];
    if (Array.isArray(colour)) typed[name] = [...colour];
    else if (colour !== undefined) typed[name] = linearToTyped(new Color(colour).toArray());
  }
  return typed;
}

/**
 * Paints `object` and all below it, and nothing else that shares their materials. `livery` is the name of a kept one, or
 * colours, where what is left out stays as it is. With `instance`, it paints just that one of each `InstancedMesh`.
 */
export function setLivery(object: Object3D, livery: string | Paint, instance?: number): void {
  const meshes = paintableMeshesIn(object).filter(([mesh]) => instance === undefined || isInstanced(mesh));
  if (instance !== undefined) checkInstance(meshes, instance);
  const paintOf = ({ liveries }: Paintable): Paint | undefined =>
    typeof livery === 'string' ? liveries.find(({ name }) => name === livery) : livery;
  if (typeof livery === 'string' && !meshes.some(([, material]) => paintOf(material))) {
    const names = liveriesOf(object).map(({ name }) => name);
    throw new RangeError(noSuchName('livery', livery, 'model', names));
  }

  for (const [mesh, material] of meshes) {
    const [own, paint] = [ownPaintOf(mesh), typedPaintOf(paintOf(material) ?? {})];
    if (isInstanced(mesh) && (instance !== undefined || hasInstancePaint(mesh.geometry)))
      paintInstances(mesh, fillPalette(copyPalette(createPalette(), material), own), paint, instance);
    if (instance === undefined) mesh.userData[OWN_PAINT] = { ...own, ...paint };
  }
}

/** The liveries that the file of `object` keeps, for a menu. */
export function liveriesOf(object: Object3D): Livery[] {
  return [...new Set(paintableMeshesIn(object).flatMap(([, { liveries }]) => liveries))];
}

const isInstanced = (mesh: Mesh): mesh is InstancedMesh => 'isInstancedMesh' in mesh;

function paintableMeshesIn(object: Object3D): [Mesh, Paintable][] {
  const meshes: [Mesh, Paintable][] = [];
  object.traverse((each: Object3D & { material?: Material | Material[] }) => {
    if (!('isMesh' in each)) return;
    const materials = [each.material ?? []].flat();
    const paintable = materials.filter(isPaintable);
    const material = paintable.find(({ miscMap }) => miscMap) ?? paintable.at(0);
    if (material) meshes.push([each as Mesh, material]);
    else if (materials.some(({ userData }) => userData.gltfExtensions?.[LIVERY]))
      throw new Error(
        'this GLB is not ready to be painted: load it with loader.register(liveryPlugin), or await prepareLiveries(gltf)',
      );
  });
  return meshes;
}

function checkInstance(meshes: [Mesh, Paintable][], instance: number): void {
  const count = Math.min(...meshes.map(([mesh]) => (mesh as InstancedMesh).instanceMatrix.count));
  if (meshes.length === 0) throw new RangeError('there is no InstancedMesh with team colours in this object');
  if (!Number.isInteger(instance) || instance < 0 || instance >= count)
    throw new RangeError(`there is no instance ${instance}: the mesh has room for ${count}`);
}
