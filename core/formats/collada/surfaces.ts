import type { Surface, Warn } from '../../asset/asset.ts';
import { countingUp } from '../../geometry/attribute.ts';
import { findOrigin, relativeTo } from '../../geometry/origin.ts';
import { LIMITS, tally } from '../../limits.ts';
import { memoize } from '../../memoize.ts';
import type { LoosePart, Vec3 } from '../../model/model.ts';
import { orUndefined } from '../../or-undefined.ts';
import { withSigns } from '../stored-tangents.ts';
import { coloursOf, toUnitRange, type ColourSets } from '../vertex-colours.ts';
import { influencesOf, positionsOf, type Morph, type Target } from './controllers.ts';
import type { Element } from './element.ts';
import { Primitive, PRIMITIVES } from './primitive.ts';
import { inputOf, pick, rowCount, Sources, type Rows } from './sources.ts';
import type { Writer } from './writer.ts';

/** Its `material` is not known until a node binds one to `symbol`. */
type Unbound<Part> = Omit<Part, 'material'> & { symbol: string };

export type UnboundSurface = Unbound<Surface> & {
  /** What the file calls each of `uvSets`. */
  uvSetNumbers: number[];
  /** The stored tangents of one of `uvSets`, which are read only for a normal map. */
  tangentsOf?: (uvSet: number) => Float32Array | undefined;
};

export interface UnboundParts {
  surfaces: UnboundSurface[];
  loose: Unbound<LoosePart>[];
  origin?: Vec3;
}

const setOf = (input: Element): number => Math.max(0, Number(input.attribute('set')) || 0);

/** The values that the inputs of one primitive, and of its mesh's `<vertices>`, have at each of its corners. */
class Corners {
  private readonly vertexInputs: Element[];

  constructor(
    mesh: Element,
    private readonly sources: Sources,
    private readonly element: Element,
    private readonly primitive: Pick<Primitive, 'vertices' | 'rowsOf'>,
  ) {
    this.vertexInputs = mesh.first('vertices')?.childrenNamed('input') ?? [];
  }

  /** One for each set, in rising order. UV sets with no numbers count as they come. */
  inputs(semantic: string): Element[] {
    const inputs = [...this.vertexInputs, ...this.element.childrenNamed('input')].filter(
      (input) => input.attribute('semantic') === semantic,
    );
    if (semantic === 'TEXCOORD' && inputs.every((input) => input.attribute('set') === '')) return inputs;
    return [...new Map(inputs.map((input) => [setOf(input), input])).values()].sort((a, b) => setOf(a) - setOf(b));
  }

  read(input: Element | undefined, size: number): Float32Array | undefined {
    const source = this.sources.rows(input);
    if (!input || source.values.length === 0) return undefined;
    const rows = this.vertexInputs.includes(input) ? this.primitive.vertices : this.primitive.rowsOf(input);
    return pick(source, size, rows, this.element);
  }

  normals(): Float32Array | undefined {
    return this.read(this.inputs('NORMAL').at(0), 3);
  }

  /** Undefined if none are stored. Exporters number their sets unlike those of the UVs, so equal lists pair off in order. */
  tangents(normals: Float32Array | undefined): UnboundSurface['tangentsOf'] {
    const prefix = this.inputs('TEXTANGENT').length > 0 ? 'TEX' : '';
    if (!normals || this.inputs(`${prefix}TANGENT`).length === 0) return undefined;
    const uvSets = this.inputs('TEXCOORD');
    return memoize((uvSet: number) => {
      const [tangents, binormals] = ['TANGENT', 'BINORMAL'].map((name) => {
        const inputs = this.inputs(prefix + name);
        const named = inputs.find((input) => uvSet < uvSets.length && setOf(input) === setOf(uvSets[uvSet]));
        const input = inputs.length === uvSets.length ? inputs[uvSet] : (named ?? inputs.at(uvSet));
        // A list that is too short is no reason to refuse the model. Zeros have them made anew.
        return input && (orUndefined(() => this.read(input, 3)) ?? new Float32Array(normals.length));
      });
      return tangents && withSigns({ tangents, binormals }, normals);
    });
  }

  colours({ hasLinearVertexColours }: Writer): ColourSets {
    const sets = this.inputs('COLOR').flatMap((input) => {
      const values = this.read(input, 4);
      // What is not a number comes out full, whatever the range of the others.
      if (values && this.sources.rows(input).stride < 4) for (let at = 3; at < values.length; at += 4) values[at] = NaN;
      return values ? [toUnitRange(values)] : [];
    });
    return coloursOf(sets, hasLinearVertexColours);
  }
}

export function readParts(
  mesh: Element,
  { skin, morph }: { skin?: Element; morph?: Morph },
  writer: Writer,
  warn: Warn,
): UnboundParts {
  const sources = new Sources(mesh);
  const { points, origin } = pointsOf(positionsOf(mesh, sources), mesh);
  const places = { values: points, stride: 3 };
  const influences = skin && influencesOf(skin, rowCount(places));
  const parts: UnboundParts = { surfaces: [], loose: [], origin };
  const allocate = tally(LIMITS.binaryBytes);

  const elements = mesh.childrenNamed(...PRIMITIVES);
  for (const [index, element] of elements.entries()) {
    const primitive = new Primitive(element, points);
    const { vertices } = primitive;
    if (vertices.length === 0) continue;
    const corners = new Corners(mesh, sources, element, primitive);
    const colours = corners.colours(writer);
    const positions = pick(places, 3, vertices, element);
    const common = { symbol: element.attribute('material'), positions, normals: corners.normals(), ...colours };
    if (primitive.isLines) {
      parts.loose.push({ ...common, kind: 'lines' });
      continue;
    }
    const uvSets = corners.inputs('TEXCOORD');
    allocate(12 * vertices.length * (morph?.targets.length ?? 0));
    parts.surfaces.push({
      ...common,
      indices: countingUp(vertices.length),
      smoothing: 'creased',
      uvSets: uvSets.map((input) => corners.read(input, 2)),
      uvSetNumbers: uvSets.map((input, at) => (input.attribute('set') === '' ? at : setOf(input))),
      tangentsOf: corners.tangents(common.normals),
      skin: influences?.of(vertices),
      morphs: morph?.targets.map((target) => ({
        positions: pick(target.offsets, 3, vertices, element),
        normals: common.normals && normalOffsets(target, index, points, common.normals),
      })),
    });
  }
  if (parts.surfaces.length + parts.loose.length === 0 && points.length > 0)
    parts.loose.push(cloudOf(mesh, sources, points, writer, elements.at(0)));
  if (parts.loose.length > 0 && (skin || morph)) warn('points and lines do not follow their skin or morphs');
  return parts;
}

function pointsOf(places: Rows, mesh: Element): { points: Float32Array; origin?: Vec3 } {
  const count = rowCount(places);
  if (places.stride !== 3) return { points: pick(places, 3, countingUp(count), mesh) };
  const doubles = places.values.subarray(0, 3 * count);
  const origin = findOrigin(doubles);
  return { points: relativeTo(origin, doubles), origin };
}

/** Vertices with no face or line. MeshLab names their colours in an empty list of triangles. */
function cloudOf(
  mesh: Element,
  sources: Sources,
  points: Float32Array,
  writer: Writer,
  empty = mesh,
): Unbound<LoosePart> {
  const vertices = new Int32Array(countingUp(points.length / 3));
  const fits = (semantic: string): boolean =>
    rowCount(sources.rows(inputOf(empty, semantic) ?? inputOf(mesh.first('vertices'), semantic))) === vertices.length;
  const corners = new Corners(mesh, sources, empty, { vertices, rowsOf: () => vertices });
  return {
    kind: 'points',
    symbol: empty.attribute('material'),
    positions: points,
    normals: fits('NORMAL') ? corners.normals() : undefined,
    ...(fits('COLOR') ? corners.colours(writer) : {}),
  };
}

/** A target has the faces of its base, in the same order. */
function normalOffsets(
  { turned }: Target,
  index: number,
  points: Float32Array,
  base: Float32Array,
): Float32Array | undefined {
  const element = turned?.mesh.childrenNamed(...PRIMITIVES).at(index);
  if (!turned || !element) return undefined;
  const normals = new Corners(turned.mesh, turned.sources, element, new Primitive(element, points)).normals();
  return normals?.length === base.length ? normals.map((value, at) => value - base[at]) : undefined;
}
