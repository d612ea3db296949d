import { mat4 } from 'gl-matrix';
import { InputError } from '../../diagnostic.ts';
import { showVertexColours } from '../reader.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import { inverseOf, matrixOf, product } from '../../model/frame.ts';
import { createMaterial, NO_MATERIAL, type Material } from '../../model/material.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { identity, placeNodes } from '../../asset/place-nodes.ts';
import type { Warn } from '../../asset/asset.ts';
import { sceneReader } from '../scene-reader.ts';
import { readClip } from './clips.ts';
import { hasLeftItsJoints, readJoints } from './deformers.ts';
import { readGeometry, type FbxMesh } from './geometry.ts';
import { Hierarchy } from './hierarchy.ts';
import { readEmbeddedImages, readMaterial } from './materials.ts';
import { targetsOf, weightOf, type Target } from './morphs.ts';
import { FbxObject, readObjects } from './objects.ts';
import { BINARY_MAGIC, parseBinary } from './parse-binary.ts';
import { parseText } from './parse-text.ts';
import type { FbxRecord } from './record.ts';
import { clockOf, Take } from './takes.ts';
import { AT_REST, axisFix, geometricMatrix } from './transform.ts';

async function objectsOf(top: FbxRecord, warn: Warn): Promise<FbxObject[]> {
  const version = Number(top.first('FBXHeaderExtension')?.textOf('FBXVersion') || top.textAt(0) || 7000) / 1000;
  if (version < 6)
    throw new InputError(`its FBX version is ${version}, and Drydock reads 6 or later: export it as FBX 2006 or newer`);
  return version < 7 ? (await import('./version-6/upgrade.ts')).readVersion6(top, warn) : readObjects(top);
}

/** three's loader drops bind matrices, curve shapes and resting morph weights before an adapter can see them. */
export const readFbx = sceneReader(async (bytes, { file, inflate, warn }) => {
  const isBinary = String.fromCharCode(...bytes.subarray(0, BINARY_MAGIC.length)) === BINARY_MAGIC;
  const top = isBinary ? parseBinary(bytes, inflate) : parseText(bytes, file);
  const objects = await objectsOf(top, warn);
  const ofType = (type: string): FbxObject[] => objects.filter(({ record }) => record.name === type);
  const settings = new FbxObject(top.first('GlobalSettings') ?? top);
  const takes = ofType('AnimationStack').map((stack) => new Take(stack, clockOf(top, settings), warn));
  if (ofType('Constraint').some(({ subtype }) => subtype !== 'Character'))
    warn('constraints are left out: bake them into the animation');
  const fix = axisFix(settings);
  const { nodes, numbers, movers } = new Hierarchy(ofType('Model'), fix, takes);
  const placed = placeNodes({ nodes, materials: [] });
  const worldOf = (model: FbxObject): mat4 => product(inverseOf(fix), matrixOf(placed[numbers.get(model) ?? 0].frame));

  // Blender binds as it exports, though its FBX 6 leaves the mesh's node at the origin.
  const isFromBlender = top.textOf('Creator').startsWith('Blender');

  const images = readEmbeddedImages(objects, warn);
  const materials: Material[] = [];
  const materialNumbers = new Map<FbxObject | undefined, number>();
  const numberOf = (source: FbxObject | undefined, { uvNames }: FbxMesh): number =>
    getOrInsert(materialNumbers, source, () => {
      const material = source ? readMaterial(source, uvNames, images, warn) : createMaterial(NO_MATERIAL);
      return materials.push(material) - 1;
    });

  const meshOf = memoize((geometry: FbxObject) => readGeometry(geometry, warn));
  const morphs = new Map<number, Target[]>();
  const spend = sceneBudget();
  for (const [model, parent] of numbers) {
    const [geometry] = model.linked('Geometry', 'Mesh');
    if (/Nurbs?Surface|^Nurbs?$|Patch/.test(model.subtype)) warn('NURBS and patch surfaces are left out');
    if (!geometry) continue;
    const mesh = meshOf(geometry);
    spend(mesh.surfaces);

    const offset = geometricMatrix(model);
    const node = mat4.exactEquals(offset, identity())
      ? parent
      : nodes.push({ name: model.name, parent, transform: offset }) - 1;
    const own = model.linked('Material');
    const surfaces = mesh.surfaces.map((surface) => {
      const material = numberOf(own[surface.material] ?? own[0], mesh);
      if (surface.colours) showVertexColours(materials[material]);
      return { ...surface, material };
    });
    nodes[node].joints = readJoints(geometry, node, offset, numbers);
    if (!isFromBlender && hasLeftItsJoints(model, geometry, worldOf))
      warn(
        `the skinned mesh "${model.name}" was moved after it was bound: that is left out, and it follows its joints`,
      );
    const targets = targetsOf(geometry);
    nodes[node].morphWeights = targets.map((target) => weightOf(target, AT_REST));
    nodes[node].mesh = { surfaces };
    if (mesh.surfaces.length > 0) morphs.set(node, targets);
  }
  return { nodes, materials, clips: takes.map((take) => readClip(take, movers, morphs)) };
});
