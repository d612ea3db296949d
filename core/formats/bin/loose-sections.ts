import { allFinite } from '../../geometry/finite.ts';
import type { Model } from '../../model/model.ts';
import { record, type Section } from './layout.ts';
import { damaged, itemAt, type Sections } from './sections.ts';

const KINDS = ['points', 'lines'] as const;
/** The arrays that may follow a part's positions, with their floats a vertex. Each has a flag, from the lowest bit up. */
const ARRAYS = [
  ['normals', 3],
  ['colours', 3],
  ['alphas', 1],
] as const;

export function writeLooseParts({ loose = [] }: Model): Section[] {
  const records = loose.flatMap((part) => {
    const flags = ARRAYS.reduce((word, [name], bit) => word | (part[name] ? 1 << bit : 0), 0);
    return record([part.node, part.material, KINDS.indexOf(part.kind), part.positions.length / 3, flags]);
  });
  return [
    ['LOOS', records],
    ['LVTX', loose.flatMap((part) => [part.positions, ...ARRAYS.flatMap(([name]) => part[name] ?? [])])],
  ];
}

export function viewLooseParts(
  sections: Sections,
  { nodes, materials }: Pick<Model, 'nodes' | 'materials'>,
): Model['loose'] {
  const [floats = new Float32Array(0)] = sections.floats('LVTX');
  if (!allFinite(floats)) throw damaged('LVTX holds a value that is not a number');
  let end = 0;
  const take = (length: number): Float32Array => {
    if (length < 1 || (end += length) > floats.length) throw damaged('points or lines lie outside LVTX');
    return floats.subarray(end - length, end);
  };
  const loose = sections.records('LOOS', 5, ([node, material, kindNumber, count, flags]) => {
    itemAt(nodes, node, 'node');
    itemAt(materials, material, 'material');
    const kind = itemAt(KINDS, kindNumber, 'kind');
    if (kind === 'lines' && count % 2 !== 0) throw damaged('a line has only one end');
    const positions = take(3 * count);
    const [normals, colours, alphas] = ARRAYS.map(([, size], bit) =>
      flags & (1 << bit) ? take(size * count) : undefined,
    );
    return { node, material, kind, positions, normals, colours, alphas };
  });
  return loose.length > 0 ? loose : undefined;
}
