import { joinIndices } from '../model/parts.ts';
import { gather, lookUp, type Attribute } from './attribute.ts';
import { morphKeys, morphsAt } from './morphs.ts';
import { weld } from './weld.ts';
import { withFiniteFactors, type Material } from '../model/material.ts';
import type { FurtherSets, Model, Morph, Part, SceneNode } from '../model/model.ts';
import { setsOf, type Skin } from '../model/skin.ts';
import { mapValues } from '../map-values.ts';

/** Triangles as a source file lists them: in any order, and with an index list for each attribute. */
export interface TriangleList {
  positions: Attribute;
  normals: Attribute;
  uvSets: Attribute[];
  colours?: Attribute;
  tangents?: Attribute;
  alphas?: Attribute;
  /** The vertices of these three are the rows of `positions`. */
  further?: FurtherSets;
  skin?: Skin;
  morphs?: Morph[];
  /** These three have an entry for each triangle. */
  nodes: Int32Array;
  materials: Int32Array;
  uvSetMasks: Int32Array;
}

/** Welds within each node, and sorts the triangles into parts. */
export function assembleModel(list: TriangleList, nodes: SceneNode[], materials: Material[]): Model {
  const { positions, normals, uvSets, colours, alphas, tangents, further, skin, morphs } = list;
  const byPosition = (values: Float32Array, size: number): Attribute => ({ size, values, rows: positions.rows });
  const jointSets = (skin ? setsOf(skin) : []).map(({ joints, weights }) => [
    byPosition(joints, 4),
    byPosition(weights, 4),
  ]);
  const furtherSets = mapValues(further ?? {}, ({ values, size }) => byPosition(values, size));
  const moves = morphs && byPosition(morphKeys(morphs, positions.values.length / 3), 1);
  const attributes = [
    positions,
    normals,
    ...uvSets,
    colours,
    alphas,
    tangents,
    moves,
    ...jointSets.flat(),
    ...Object.values(furtherSets),
  ];
  const { indices, corners } = weld(
    attributes.filter((attribute) => attribute !== undefined),
    list.nodes,
  );
  const runs = runsOf(list).sort((a, b) => a.material - b.material || a.node - b.node);

  const parts: Part[] = [];
  let triangles = 0;
  for (const run of runs) {
    const last = parts.at(-1);
    if (last?.material === run.material && last.node === run.node) {
      last.triangleCount += run.triangleCount;
      last.uvSetMask &= run.uvSetMask;
    } else {
      parts.push({ ...run, firstTriangle: triangles });
    }
    triangles += run.triangleCount;
  }

  const [heaviest, ...lighter] = jointSets.map(([joints, weights]) => ({
    joints: gather(joints, corners),
    weights: gather(weights, corners),
  }));
  const mesh = {
    positions: gather(positions, corners),
    normals: gather(normals, corners),
    uvSets: uvSets.map((uvs) => gather(uvs, corners)),
    colours: colours && gather(colours, corners),
    tangents: tangents && gather(tangents, corners),
    alphas: alphas && gather(alphas, corners),
    further: further && mapValues(furtherSets, (set) => ({ size: set.size, values: gather(set, corners) })),
    skin: skin && { ...heaviest, lighter: skin.lighter && lighter },
    morphs: morphs && morphsAt(morphs, lookUp(corners, positions.rows, new Int32Array(corners.length))),
    indices: joinIndices(indices, runs),
  };
  return { mesh, parts, nodes, materials: materials.map(withFiniteFactors) };
}

function runsOf({ nodes, materials, uvSetMasks }: TriangleList): Part[] {
  const runs: Part[] = [];
  let run: Part | undefined;
  for (let triangle = 0; triangle < nodes.length; triangle++) {
    const node = nodes[triangle];
    const material = materials[triangle];
    if (run?.node !== node || run.material !== material) {
      run = { node, material, firstTriangle: triangle, triangleCount: 0, uvSetMask: uvSetMasks[triangle] };
      runs.push(run);
    }
    run.triangleCount++;
    run.uvSetMask &= uvSetMasks[triangle];
  }
  return runs;
}
