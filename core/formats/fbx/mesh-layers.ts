import { countingUp } from '../../geometry/attribute.ts';
import type { FbxRecord } from './record.ts';

/** For each polygon corner: its position, and its polygon. */
export interface Corners {
  vertices: Int32Array;
  polygons: Int32Array;
  /** The corners from here on are those of points and lines, which a layer need not cover. */
  firstLoose: number;
}

/** A mesh's UV sets or colour sets, in the order of their numbers. One with no number comes last. */
export function layersOf(mesh: FbxRecord, type: string): FbxRecord[] {
  const numberOf = (layer: FbxRecord): number => Number(layer.textAt(0) || Number.MAX_SAFE_INTEGER);
  return mesh.all(type).sort((a, b) => numberOf(a) - numberOf(b));
}

/** The element of a type that a `Layer` lists with this one, or else the one with the `usual` number. */
export function layerBeside(mesh: FbxRecord, type: string, element: FbxRecord, usual?: string): FbxRecord | undefined {
  const numberIn = (layer: FbxRecord | undefined, wanted: string): string | undefined =>
    layer?.children.find((entry) => entry.textOf('Type') === wanted)?.textOf('TypedIndex');
  const layer = mesh.all('Layer').find((each) => numberIn(each, element.name) === element.textAt(0));
  const number = numberIn(layer, type) ?? usual;
  return mesh.all(type).find((each) => each.textAt(0) === number);
}

/** The layer's values at each corner, or undefined if it is too short for them. */
export function readLayer(layer: FbxRecord, name: string, size: number, corners: Corners): Float32Array | undefined {
  const mapping = layer.textOf('MappingInformationType');
  const { length } = corners.vertices;
  let rows: ArrayLike<number> = new Int32Array(length);
  if (mapping === 'ByPolygonVertex') rows = countingUp(length);
  else if (mapping.startsWith('ByVert') || mapping === 'ByControlPoint') rows = corners.vertices;
  else if (mapping === 'ByPolygon') rows = corners.polygons;
  else if (mapping !== 'AllSame') return undefined;

  const source = layer.listOf(name);
  const index = layer.listOf(layer.children.find((child) => child.name.endsWith('Index'))?.name ?? '');
  const isIndexed = layer.textOf('ReferenceInformationType') !== 'Direct' && index.length > 0;
  const values = new Float32Array(size * length);
  for (let corner = 0; corner < length; corner++) {
    const row = isIndexed ? index[rows[corner]] : rows[corner];
    if (!(size * (row + 1) <= source.length))
      return corner > 0 && corner >= corners.firstLoose ? values.fill(1, size * corner) : undefined;
    // -1 stands for a corner with no value.
    for (let lane = 0; lane < size && row >= 0; lane++) values[size * corner + lane] = source[size * row + lane];
  }
  return values;
}
