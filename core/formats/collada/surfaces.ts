import { countingUp } from '../../geometry/attribute.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { NO_VERTEX_ALPHA, usesAlpha } from '../../asset/left-out.ts';
import type { Surface, Warn } from '../../asset/asset.ts';
import { influencesOf, positionsOf, type Morph } from './controllers.ts';
import type { Element } from './element.ts';
import { Primitive, PRIMITIVES } from './primitive.ts';
import { pick, rowCount, Sources } from './sources.ts';

/** Its `material` is not known until a node binds one to `symbol`. */
export type UnboundSurface = Omit<Surface, 'material'> & {
  symbol: string;
  /** What the file calls each of `uvSets`. */
  uvSetNumbers: number[];
};

const setOf = (input: Element): number => Math.max(0, Number(input.attribute('set')) || 0);

export function readSurfaces(
  mesh: Element,
  { skin, morph }: { skin?: Element; morph?: Morph },
  warn: Warn,
): UnboundSurface[] {
  const sources = new Sources(mesh);
  const places = positionsOf(mesh, sources);
  const points = pick(places, 3, countingUp(rowCount(places)), mesh);
  const influences = skin && influencesOf(skin, rowCount(places));
  const vertexInputs = mesh.first('vertices')?.childrenNamed('input') ?? [];

  return mesh.childrenNamed(...PRIMITIVES).flatMap((element): UnboundSurface[] => {
    const primitive = new Primitive(element, points, warn);
    const { vertices } = primitive;
    if (vertices.length === 0) return [];
    enforceLimit(LIMITS.binaryBytes, 12 * vertices.length * (morph?.offsets.length ?? 0));

    /** One for each set, in rising order. UV sets with no numbers count as they come. */
    const inputsFor = (semantic: string): Element[] => {
      const inputs = [...vertexInputs, ...element.childrenNamed('input')].filter(
        (input) => input.attribute('semantic') === semantic,
      );
      if (semantic === 'TEXCOORD' && inputs.every((input) => input.attribute('set') === '')) return inputs;
      return [...new Map(inputs.map((input) => [setOf(input), input])).values()].sort((a, b) => setOf(a) - setOf(b));
    };
    const read = (input: Element | undefined, size: number): Float32Array | undefined => {
      const source = sources.rows(input);
      if (!input || source.values.length === 0) return undefined;
      return pick(source, size, vertexInputs.includes(input) ? vertices : primitive.rowsOf(input), element);
    };
    const [[normals], [colours], uvSets] = ['NORMAL', 'COLOR', 'TEXCOORD'].map(inputsFor);
    const { values, stride } = sources.rows(colours);
    if (stride === 4 && usesAlpha(values)) warn(NO_VERTEX_ALPHA);
    return [
      {
        symbol: element.attribute('material'),
        indices: countingUp(vertices.length),
        positions: pick(places, 3, vertices, element),
        normals: read(normals, 3),
        smoothing: 'creased',
        uvSets: uvSets.map((input) => read(input, 2)),
        uvSetNumbers: uvSets.map((input, at) => (input.attribute('set') === '' ? at : setOf(input))),
        colours: read(colours, 3),
        skin: influences?.of(vertices),
        morphs: morph?.offsets.map((offsets) => ({ positions: pick(offsets, 3, vertices, element) })),
      },
    ];
  });
}
