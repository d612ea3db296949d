import { mat4 } from 'gl-matrix';
import type { Asset, Warn } from '../../asset/asset.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { placeNodes } from '../../asset/place-nodes.ts';
import { InputError } from '../../diagnostic.ts';
import { memoize } from '../../memoize.ts';
import { identity, matrixOf } from '../../model/frame.ts';
import type { ReadContext } from '../reader.ts';
import { sceneReader } from '../scene-reader.ts';
import { warnOfMixedTangents } from '../stored-tangents.ts';
import { aimed, aimOf, pointingAt, targetOf } from './aim.ts';
import { readCameraOrLight } from './cameras-and-lights.ts';
import { readClip } from './clips.ts';
import { hasLeftItsJoints, readJoints } from './deformers.ts';
import { exporterOf } from './exporter.ts';
import { extrasOf } from './extras.ts';
import { Hierarchy, UNMOVED } from './hierarchy.ts';
import { readEmbeddedImages } from './materials/images.ts';
import { Materials } from './materials/read-materials.ts';
import { geometryOf, meshReader } from './meshes.ts';
import { targetsOf, weightOf, type Target } from './morphs.ts';
import { FbxObject, readObjects } from './objects.ts';
import { parseFbx } from './parse.ts';
import type { FbxRecord } from './record.ts';
import { Space } from './space.ts';
import { clockOf, Take } from './takes.ts';
import { AT_REST, geometricMatrix, MOTION } from './transform.ts';
import { unitOf } from './unit.ts';
import { visibilityOf } from './visibility.ts';

async function objectsOf(top: FbxRecord, warn: Warn): Promise<FbxObject[]> {
  const version = Number(top.first('FBXHeaderExtension')?.textOf('FBXVersion') || top.textAt(0) || 7000) / 1000;
  if (version < 6)
    throw new InputError(`its FBX version is ${version}, and Drydock reads 6 or later: export it as FBX 2006 or newer`);
  return version < 7 ? (await import('./version-6/upgrade.ts')).readVersion6(top, warn) : readObjects(top);
}

/** three's loader drops bind matrices, curve shapes and resting morph weights before an adapter can see them. */
export const readFbx = sceneReader(readAsset);

async function readAsset(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const { warn, skipsTangents } = context;
  const top = parseFbx(bytes, context);
  const unit = unitOf(top);
  const objects = await objectsOf(top, warn);
  const ofType = (type: string): FbxObject[] => objects.filter(({ record }) => record.name === type);
  const [models, exporter] = [ofType('Model'), exporterOf(top)];
  const settings = new FbxObject(top.first('GlobalSettings') ?? top);
  const takes = ofType('AnimationStack').map((stack) => new Take(stack, clockOf(top, settings), warn));
  if (ofType('Constraint').some(({ subtype }) => subtype !== 'Character'))
    warn('constraints are left out: bake them into the animation');

  const space = new Space(settings, unit, models, exporter);
  const deviceOf = memoize((model: FbxObject) => readCameraOrLight(model, unit, exporter, warn));
  // Where nothing else depends on its axes, a camera's or light's own node is turned to point as glTF's do.
  const isAimed = (model: FbxObject): boolean =>
    model.linked('Model').length === 0 && !model.owners.some(({ object }) => object.record.name === 'Deformer');
  const { nodes, numbers, movers } = new Hierarchy(models, space, takes, (model) =>
    isAimed(model) ? aimOf(deviceOf(model)) : undefined,
  );
  const placed = placeNodes({ nodes, materials: [] });
  const worldOf = (model: FbxObject): mat4 => matrixOf(placed[numbers.get(model) ?? 0].frame);

  const materials = new Materials({ exporter, images: readEmbeddedImages(objects, warn), warn });
  const meshOf = await meshReader(ofType('Geometry'), materials, { scale: space.scale, exporter, skipsTangents, warn });
  const { isHidden, isWhollyHidden } = visibilityOf(models, takes, exporter);
  const morphs = new Map<number, Target[]>();
  const spend = sceneBudget();
  for (const [model, own] of numbers) {
    nodes[own].extras = extrasOf(...model.linked('NodeAttribute'), model);
    nodes[own].isHidden = isWhollyHidden(model);
    const isHiddenAlone = isHidden(model) && !isWhollyHidden(model);
    /** What must be placed or hidden without the model's children goes on a node of its own. */
    const holder = (transform?: ArrayLike<number>): number =>
      transform || isHiddenAlone
        ? nodes.push({ name: model.name, parent: own, transform, isHidden: isHiddenAlone }) - 1
        : own;

    const device = deviceOf(model);
    if (device.camera ?? device.light) {
      const [aim, target] = [aimOf(device), targetOf(model)];
      const pointed = aim && target && numbers.has(target) ? pointingAt(worldOf(model), worldOf(target)) : undefined;
      if (pointed && target && takes.some((take) => take.curvesOf([model, target], MOTION).length > 0))
        warn(`"${model.name}" points at its target only at rest: bake that into the animation`);
      Object.assign(nodes[holder(pointed ?? (aim && !isAimed(model) ? aimed(UNMOVED, aim) : undefined))], device);
    }

    const geometry = geometryOf(model);
    const mesh = geometry && meshOf(model, geometry);
    if (!geometry || !mesh) continue;
    spend(mesh.surfaces);
    const offset = space.matrix(geometricMatrix(model));
    const node = holder(mat4.exactEquals(offset, identity()) ? undefined : offset);
    nodes[node].mesh = mesh;
    if (mesh.surfaces.some(({ skin }) => skin)) {
      nodes[node].joints = readJoints(geometry, node, offset, numbers, space);
      // Blender binds as it exports, though its FBX 6 leaves the mesh's node at the origin.
      if (!exporter.isBlender && hasLeftItsJoints(model, geometry, (each) => space.asInFile(worldOf(each))))
        warn(
          `the skinned mesh "${model.name}" was moved after it was bound: that is left out, and it follows its joints`,
        );
    }
    if (mesh.surfaces.some((surface) => surface.morphs?.length)) {
      const targets = targetsOf(geometry);
      nodes[node].morphWeights = targets.map((target) => weightOf(target, AT_REST));
      morphs.set(node, targets);
    }
  }
  warnOfMixedTangents({ nodes, materials: materials.list }, warn);
  return { nodes, materials: materials.list, clips: takes.map((take) => readClip(take, movers, morphs)) };
}
