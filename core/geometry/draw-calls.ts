import { groupBy } from '../group-by.ts';
import { matrixOf } from '../model/frame.ts';
import { isSeeThrough } from '../model/glass.ts';
import { hiddenOf } from '../model/hidden.ts';
import type { Material } from '../model/material.ts';
import { IDENTITY_FRAME, type Copy, type Model, type Part } from '../model/model.ts';
import { withRigidCopies } from './copies.ts';
import { mirrors } from './join-pieces.ts';

/** Up to this many see-through parts, and instances, are drawn one by one, so that they can be sorted. */
const [MOST_SORTED_PARTS, MOST_SORTED_INSTANCES] = [1024, 256];

type IsShown = (part: Pick<Part, 'node' | 'material'>) => boolean;

/** Of the parts that are drawn where their vertices are: those that can be drawn together. */
export function groupParts(materials: Material[], parts: Part[]): Part[][] {
  const isGlass = ({ material }: Part): boolean => isSeeThrough(materials[material]);
  const isSorted = parts.filter(isGlass).length <= MOST_SORTED_PARTS;
  const lists: Part[][] = [];
  for (const part of parts) {
    const last = lists.at(-1);
    if (last?.[0].material === part.material && !(isSorted && isGlass(part))) last.push(part);
    else lists.push([part]);
  }
  return lists;
}

/** Of the shapes that are drawn as instances: the places that can be drawn together, unless some mirror. */
export function groupInstances<Repeat extends { shape: { material: number }; places: unknown[] }>(
  materials: Material[],
  repeats: Repeat[],
): Repeat[] {
  const isGlass = ({ shape }: Repeat): boolean => isSeeThrough(materials[shape.material]);
  const isSorted = repeats.filter(isGlass).flatMap(({ places }) => places).length <= MOST_SORTED_INSTANCES;
  return repeats.flatMap((repeat) =>
    isSorted && isGlass(repeat) ? repeat.places.map((place) => ({ ...repeat, places: [place] })) : [repeat],
  );
}

/** How many draw calls a model takes at rest. By default, all shows that its file does not hide. */
export function drawCallsOf(source: Model, isShown?: IsShown): number {
  const { materials, nodes, parts, loose = [], copies = [] } = withRigidCopies(source);
  const hidden = hiddenOf(nodes);
  const shows: IsShown = isShown ?? (({ node }) => !hidden[node]);
  const copiesOf = groupBy(copies, ({ of }) => of);

  const single = parts.filter(({ node }) => !copiesOf.has(node));
  const startsRange = ({ firstTriangle }: Part, at: number, shown: Part[]): boolean =>
    at === 0 || shown[at - 1].firstTriangle + shown[at - 1].triangleCount !== firstTriangle;
  const ranges = groupParts(materials, single).flatMap((list) => list.filter(shows).filter(startsRange));

  const placesOf = (node: number): Pick<Copy, 'node' | 'frame'>[] => [
    { node, frame: [...IDENTITY_FRAME] },
    ...(copiesOf.get(node) ?? []),
  ];
  const shapes = [...parts.filter(({ node }) => copiesOf.has(node)), ...loose];
  const repeats = shapes.map((shape) => ({ shape, places: placesOf(shape.node) }));
  const sides = groupInstances(materials, repeats).flatMap(({ shape: { material }, places }) => [
    ...new Set(places.filter(({ node }) => shows({ node, material })).map(({ frame }) => mirrors(matrixOf(frame)))),
  ]);
  return ranges.length + sides.length;
}
