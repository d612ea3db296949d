import type { mat4 } from 'gl-matrix';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { identity, product } from '../../model/frame.ts';
import { Influences } from '../../asset/influences.ts';
import type { AssetJoint } from '../../asset/asset.ts';
import { byId, type Element } from './element.ts';
import { inputOf, Sources, strideOf, type Rows } from './sources.ts';
import { matrixIn, matrixOfRows } from './transform.ts';

export interface Target {
  name: string;
  offsets: Rows;
  /** Present where its normals are not those of the base. */
  turned?: { mesh: Element; sources: Sources };
}

export interface Morph {
  targets: Target[];
  weights: number[];
  /** What a channel calls the weights. */
  weightsId: string;
}

export function positionsOf(mesh: Element, sources = new Sources(mesh)): Rows {
  return sources.rows(inputOf(mesh.first('vertices'), 'POSITION'));
}

export function readMorph(morph: Element, mesh: Element, geometryWithId: (id: string) => Element | undefined): Morph {
  const sources = new Sources(morph);
  const [shapes, amounts] = ['MORPH_TARGET', 'MORPH_WEIGHT'].map((name) => inputOf(morph.first('targets'), name));
  const [base, ids] = [positionsOf(mesh), sources.names(shapes)];
  enforceLimit(LIMITS.binaryBytes, ids.length * base.values.byteLength);
  const baseShare = morph.attribute('method') === 'RELATIVE' ? 0 : 1;
  const baseNormals = normalsText(mesh);
  const targets = ids.map((id): Target => {
    const geometry = geometryWithId(id);
    const own = geometry?.first('mesh');
    const read = own && { mesh: own, sources: new Sources(own) };
    const values = read ? positionsOf(read.mesh, read.sources).values : [];
    return {
      name: geometry?.attribute('name') || id,
      offsets: { ...base, values: base.values.map((value, at) => values[at] - baseShare * value) },
      turned: own && baseShare === 1 && normalsText(own) !== baseNormals ? read : undefined,
    };
  });
  const weights = ids.map((_, at) => sources.rows(amounts).values.at(at) ?? 0);
  return { targets, weights, weightsId: amounts?.reference('source') ?? '' };
}

function normalsText(mesh: Element): string | undefined {
  const input = mesh.all('input').find((each) => each.attribute('semantic') === 'NORMAL');
  return input && byId(mesh.childrenNamed('source')).get(input.reference('source'))?.first('float_array')?.text;
}

/** `change` takes the geometry's numbers into the skin's space. */
export function jointsOf(skin: Element, change: mat4 | undefined, nodeNamed: (name: string) => number): AssetJoint[] {
  const sources = new Sources(skin);
  const [names, matrices] = ['JOINT', 'INV_BIND_MATRIX'].map((semantic) => inputOf(skin.first('joints'), semantic));
  if (!names || !matrices) throw skin.error('this <skin> lacks its joints or their bind matrices');
  const bindShape = skin.childrenNamed('bind_shape_matrix').map(matrixIn);
  const { values } = sources.rows(matrices);
  return sources.names(names).map((name, at) => ({
    node: nodeNamed(name),
    inverseBind: product(matrixOfRows(values.subarray(16 * at, 16 * (at + 1))), ...bindShape, change ?? identity()),
  }));
}

export function influencesOf(skin: Element, vertices: number): Influences {
  const table = skin.first('vertex_weights');
  const [joint, weight] = ['JOINT', 'WEIGHT'].map((semantic) => inputOf(table, semantic));
  if (!table || !joint || !weight) throw skin.error('this <skin> lacks its weights');
  const [counts, rows] = ['vcount', 'v'].map((name) => table.first(name)?.numbers() ?? new Float64Array());
  const stride = strideOf(table);
  if (stride * counts.reduce((sum, count) => sum + Math.abs(count), 0) !== rows.length)
    throw table.error('the weights of this skin do not add up to its vertices');

  const { values } = new Sources(skin).rows(weight);
  const [jointAt, weightAt] = [joint, weight].map((input) => input.wholeNumber('offset', 0));
  const influences = new Influences(vertices);
  let at = 0;
  counts.forEach((count, vertex) => {
    for (const end = at + stride * count; at < end; at += stride) {
      if (rows[at + jointAt] >= 0) influences.add(vertex, rows[at + jointAt], values[rows[at + weightAt]]);
    }
  });
  return influences;
}
