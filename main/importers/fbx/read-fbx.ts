import { mat4 } from 'gl-matrix';
import { InputError } from '../../../core/diagnostic.ts';
import { showVertexColours } from '../../../core/formats/reader.ts';
import { enforceLimit, LIMITS } from '../../../core/limits.ts';
import { createMaterial, NO_MATERIAL, type Material } from '../../../core/model/material.ts';
import { identity } from '../../../core/scene/place-nodes.ts';
import type { SourceNode } from '../../../core/scene/scene.ts';
import { sceneReader } from '../scene-reader.ts';
import { readClip } from './clips.ts';
import { channelsOf, readJoints, weightOf } from './deformers.ts';
import { readGeometry, type FbxMesh } from './geometry.ts';
import { readEmbeddedImages, readMaterial } from './materials.ts';
import { FbxObject, readObjects } from './objects.ts';
import { BINARY_MAGIC, parseBinary } from './parse-binary.ts';
import { parseText } from './parse-text.ts';
import { AT_REST, axisFix, geometricMatrix, parentOf, poseOf } from './transform.ts';

/** three's loader drops bind matrices, curve shapes and resting morph weights before an adapter can see them. */
export const readFbx = sceneReader('FBX', (bytes, { file, warn }) => {
  const isBinary = String.fromCharCode(...bytes.subarray(0, BINARY_MAGIC.length)) === BINARY_MAGIC;
  const top = isBinary ? parseBinary(bytes) : parseText(bytes, file);
  const objects = readObjects(top);
  const ofType = (type: string): FbxObject[] => objects.filter(({ record }) => record.name === type);
  const { nodes, numbers } = listNodes(ofType('Model'), axisFix(new FbxObject(top.first('GlobalSettings') ?? top)));

  const images = readEmbeddedImages(objects, warn);
  const materials: Material[] = [];
  const materialNumbers = new Map<FbxObject | undefined, number>();
  const numberOf = (source: FbxObject | undefined, { uvNames }: FbxMesh): number => {
    const number =
      materialNumbers.get(source) ??
      materials.push(source ? readMaterial(source, uvNames, images, warn) : createMaterial(NO_MATERIAL)) - 1;
    materialNumbers.set(source, number);
    return number;
  };

  const meshes = new Map<FbxObject, FbxMesh>();
  const morphs = new Map<number, FbxObject[]>();
  for (const [model, parent] of numbers) {
    const [geometry] = model.linked('Geometry', 'Mesh');
    if (/Nurbs?Surface|^Nurbs?$|Patch/.test(model.subtype)) warn('NURBS and patch surfaces are left out');
    if (!geometry) continue;
    const mesh = meshes.get(geometry) ?? readGeometry(geometry, warn);
    meshes.set(geometry, mesh);

    const offset = geometricMatrix(model);
    const node = mat4.exactEquals(offset, identity())
      ? parent
      : nodes.push({ name: model.name, parent, transform: offset }) - 1;
    const own = model.linked('Material');
    nodes[node].surfaces = mesh.surfaces.map((surface) => {
      const material = numberOf(own[surface.material] ?? own[0], mesh);
      if (surface.colours) showVertexColours(materials[material]);
      return { ...surface, material };
    });
    nodes[node].joints = readJoints(geometry, node, offset, numbers);
    nodes[node].morphWeights = channelsOf(geometry).map((channel) => weightOf(channel, AT_REST));
    if (mesh.surfaces.length > 0) morphs.set(node, channelsOf(geometry));
  }
  return { nodes, materials, clips: ofType('AnimationStack').map((stack) => readClip(stack, numbers, morphs, warn)) };
});

/** Parents come first. */
function listNodes(models: FbxObject[], fix: mat4): { nodes: SourceNode[]; numbers: Map<FbxObject, number> } {
  const nodes: SourceNode[] = mat4.exactEquals(fix, identity()) ? [] : [{ name: 'Y up', parent: -1, transform: fix }];
  const root = nodes.length - 1;
  const numbers = new Map<FbxObject, number>();
  const add = (model: FbxObject, below: FbxObject[]): number => {
    if (below.includes(model)) throw new InputError(`the node "${model.name}" is its own ancestor`);
    enforceLimit(LIMITS.nesting, below.length);
    const above = parentOf(model);
    const parent = above ? (numbers.get(above) ?? add(above, [...below, model])) : root;
    numbers.set(model, nodes.length);
    return nodes.push({ name: model.name, parent, transform: poseOf(model, AT_REST) }) - 1;
  };
  for (const model of models) if (!numbers.has(model)) add(model, []);
  return { nodes, numbers };
}
