import type { Element } from '@xmldom/xmldom';
import { mat4 } from 'gl-matrix';
import { identity } from '../../../core/scene/place-nodes.ts';
import type { SourceJoint } from '../../../core/scene/scene.ts';
import type { Library, Skin, Source } from './library.ts';
import { matrixOfRows } from './motion.ts';
import { positionsOf } from './surfaces.ts';
import { allIn, byId, firstIn, idIn, wordsOf } from './xml.ts';

export interface Morph {
  offsets: Source[];
  weights: number[];
  /** What a channel calls the weights. */
  weightsId: string;
}

/** By the id of the geometry that they change: Blender writes a morph, but has the node name the plain geometry. */
export function readMorphs(controllers: Element[], { geometries }: Library): Map<string, Morph> {
  const morphs = new Map<string, Morph>();
  for (const morph of controllers.flatMap((controller) => allIn(controller, 'morph'))) {
    const [sources, inputs] = [byId(allIn(morph, 'source')), byId(allIn(morph, 'input'), 'semantic')];
    const [targetsId, weightsId] = ['MORPH_TARGET', 'MORPH_WEIGHT'].map((name) => idIn(inputs.get(name), 'source'));
    const listOf = (id: string): string[] =>
      wordsOf(firstIn(sources.get(id), 'IDREF_array', 'Name_array', 'float_array'));
    const [base, ...targets] = [idIn(morph, 'source'), ...listOf(targetsId)].map((id) => {
      const geometry = geometries[id];
      return geometry ? positionsOf(geometry) : { array: [], stride: 3 };
    });
    const baseShare = morph.getAttribute('method') === 'RELATIVE' ? 0 : 1;
    const offsets = targets.map(({ array }) => ({
      ...base,
      array: base.array.map((value, at) => array[at] - baseShare * value),
    }));
    const weights = listOf(weightsId).map(Number);
    morphs.set(idIn(morph, 'source'), { offsets, weights: offsets.map((_, at) => weights[at] ?? 0), weightsId });
  }
  return morphs;
}

export function jointsOf(
  { sources, joints, bindShapeMatrix }: Skin,
  nodeNamed: (name: string) => number,
): SourceJoint[] {
  const bindShape = bindShapeMatrix ? matrixOfRows(bindShapeMatrix) : identity();
  const matrices = [...sources[joints.inputs.INV_BIND_MATRIX].array].map(Number);
  return [...sources[joints.inputs.JOINT].array].map((name, at) => ({
    node: nodeNamed(String(name)),
    inverseBind: mat4.multiply(identity(), matrixOfRows(matrices.slice(16 * at, 16 * (at + 1))), bindShape),
  }));
}
