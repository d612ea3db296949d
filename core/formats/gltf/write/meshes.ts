import type { mat4 } from 'gl-matrix';
import { mirrors } from '../../../geometry/join-pieces.ts';
import { STILL } from '../../../geometry/morphs.ts';
import { meshOfParts } from '../../../geometry/rebuild.ts';
import { groupBy } from '../../../group-by.ts';
import { keyedNodesOf } from '../../../model/clip.ts';
import { matrixOf, product } from '../../../model/frame.ts';
import type { LoosePart, Mesh, Model } from '../../../model/model.ts';
import { emptySkin } from '../../../model/skin.ts';
import { append } from './buffer.ts';
import { addHolder, type PlacedNode } from './hierarchy.ts';
import { moveIntoNode } from './node-space.ts';
import type { Output } from './output.ts';
import { primitiveOf, type AddedMaterial, type Piece } from './primitives.ts';
import { listJoints, Skins } from './skins.ts';

/**
 * A mesh for each node that has parts, with a primitive for each, which its copies show too. Gives the node of the GLB
 * that shows the mesh of each of the model's.
 */
export function addMeshes(
  output: Output,
  model: Model,
  nodes: PlacedNode[],
  materials: AddedMaterial[],
): Map<number, number> {
  const scratch = new Int32Array(model.mesh.positions.length / 3).fill(-1);
  const skins = new Skins(output, model, nodes);
  const partsOf = groupBy(
    model.parts.filter(({ triangleCount }) => triangleCount > 0),
    ({ node }) => node,
  );
  const looseOf = groupBy(model.loose ?? [], ({ node }) => node);
  const copiesOf = groupBy(model.copies ?? [], ({ of }) => of);
  const morphing = keyedNodesOf(model.clips, 'weights');
  const holders = new Map<number, number>();

  for (const [index, { name, mesh: details, morphWeights = [], lacks = [] }] of model.nodes.entries()) {
    const source = { ...without(lacks, model.mesh), morphs: model.mesh.morphs?.slice(0, morphWeights.length) };
    const pieces: Piece[] = [
      ...(partsOf.get(index) ?? []).map((part) => ({ ...part, mesh: meshOfParts(source, [part], scratch) })),
      ...(looseOf.get(index) ?? []).map((part) => loosePiece(part, source, materials[part.material])),
    ];
    if (pieces.length === 0) continue;
    const { meshSpace } = nodes[index];
    const listed = listJoints(
      pieces.map(({ mesh }) => mesh),
      skins.alwaysListed(copiesOf.has(index)),
    );
    const primitives = pieces.map((piece) => {
      addLackingTangents(piece.mesh, materials[piece.material]);
      moveIntoNode(piece.mesh, meshSpace);
      if (mirrors(meshSpace)) turnOver(piece.mesh);
      if (!listed) piece.mesh.skin = undefined;
      return primitiveOf(output, piece, materials[piece.material]);
    });
    const weights = morphWeights.length > 0 ? morphWeights : undefined;
    const extras = details?.morphNames ? { ...details.extras, targetNames: details.morphNames } : details?.extras;
    const mesh = append(output.lists.meshes, {
      name: details?.name ?? (name || undefined),
      primitives,
      weights,
      extras,
    });

    const show = (node: number, space: mat4, joints?: Map<number, number>): void => {
      const holder = addHolder(output, nodes[node], model.nodes[node].name, space);
      const own = model.nodes[node].morphWeights;
      // three.js plays the weights of a mesh of several primitives only in its first place. The accessors stay shared.
      const isApart = node !== index && primitives.length > 1 && morphing.has(node);
      holders.set(node, holder);
      Object.assign(output.lists.nodes[holder], {
        mesh: isApart ? append(output.lists.meshes, output.lists.meshes[mesh]) : mesh,
        skin:
          listed &&
          skins.add(
            node,
            listed.map((joint) => joints?.get(joint) ?? joint),
            space,
          ),
        weights: own?.some((weight, at) => weight !== morphWeights[at]) ? own : undefined,
      });
    };
    show(index, meshSpace);
    for (const { node, frame, joints } of copiesOf.get(index) ?? [])
      show(node, product(matrixOf(frame), meshSpace), joints);
  }
  return holders;
}

function without(names: string[], mesh: Mesh): Mesh {
  if (names.length === 0) return mesh;
  const further = Object.entries(mesh.further ?? {}).filter(([name]) => !names.includes(name));
  return {
    ...mesh,
    colours: names.includes('COLOR_0') ? undefined : mesh.colours,
    further: Object.fromEntries(further),
  };
}

/** glTF wants of every primitive the joints and targets of its mesh, and the UVs and normals that its maps read. */
function loosePiece(
  part: LoosePart,
  { uvSets, skin, morphs }: Mesh,
  { uvSetsRead, hasNormalMap }: AddedMaterial,
): Piece {
  const { kind, material, positions, normals, colours, alphas, further } = part;
  const count = positions.length / 3;
  const mesh: Mesh = {
    positions: positions.slice(),
    normals: normals?.slice() ?? new Float32Array(hasNormalMap ? 3 * count : 0),
    uvSets: uvSetsRead > 0 ? uvSets.map(() => new Float32Array(2 * count)) : [],
    colours: colours ?? (alphas && new Float32Array(3 * count).fill(1)),
    alphas,
    further,
    skin: skin && emptySkin(count, 4),
    morphs: morphs?.map(() => STILL),
    indices: new Uint32Array(),
  };
  return { mesh, material, uvSetMask: 0, kind };
}

/**
 * A reader makes tangents only for a normal map, and Drydock only for triangles with UVs. Anisotropy and a bumpy clear
 * coat need them all the same. These are zeros, which `moveIntoNode` turns square to the normals.
 */
function addLackingTangents(mesh: Mesh, { source, hasNormalMap }: AddedMaterial): void {
  if (
    hasNormalMap &&
    (source.extensions?.KHR_materials_anisotropy ?? source.maps.anisotropy ?? source.maps.clearcoatNormal)
  )
    mesh.tangents ??= new Float32Array((4 * mesh.positions.length) / 3);
}

/** Under a mirroring node, glTF's front faces wind the other way. */
function turnOver({ indices, tangents }: Mesh): void {
  for (let at = 0; at < indices.length; at += 3)
    [indices[at + 1], indices[at + 2]] = [indices[at + 2], indices[at + 1]];
  for (let at = 3; tangents && at < tangents.length; at += 4) tangents[at] *= -1;
}
