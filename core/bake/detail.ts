// Lays out what a bake needs beyond the model's own AO. `kernels/source.ts` and `kernels/receivers.ts` read it.

import { LINEAR } from '../images/srgb.ts';
import type { Bounds } from '../model/bounds.ts';
import { srgbToLinear } from '../model/colour.ts';
import { WRAPS } from '../model/material.ts';
import type { Mesh, Model } from '../model/model.ts';
import { labelTriangles } from '../model/parts.ts';
import { averagedNormals } from './aims.ts';
import { creasesOf, NO_CREASES, PIECE_FLOATS } from './creases.ts';
import { idColoursOf } from './id-colours.ts';
import type { DetailJob, Tables } from './kernel.ts';
import { boxMappingOf, type KernelSpace } from './space.ts';
import type { BakeSubject, ColourMap, HighModel } from './subject.ts';

/** As a share of the diagonal. */
const CURVATURE_RADIUS = 0.02;
const PART_WORDS = 24;

export interface Detail {
  job: DetailJob;
  write(tables: Tables): void;
}

interface Measures {
  space: KernelSpace;
  /** Of the low model. */
  bounds: Bounds;
  diagonal: number;
}

/** The source's colours, as far as they are baked. */
interface Paint {
  maps: (ColourMap | undefined)[];
  /** Empty where no material has one. */
  normals: (ColourMap | undefined)[];
  /** Materials may share one. Each has the number of its first texel. */
  images: Map<Uint8Array, number>;
  texelCount: number;
  uvSets: number[];
  vertexColours?: Float32Array;
}

function paintOf({ mesh }: Model, { kinds, colours = [], high }: BakeSubject): Paint {
  const isBaked = kinds?.includes('diffuse');
  const maps = isBaked ? colours : [];
  const normals = mesh.tangents && high?.normals?.some(Boolean) ? high.normals : [];
  const images = new Map<Uint8Array, number>();
  let texelCount = 0;
  for (const map of [...maps, ...normals]) {
    if (!map || images.has(map.pixels)) continue;
    images.set(map.pixels, texelCount);
    texelCount += map.width * map.height;
  }
  const uvSets = [...new Set([...maps, ...normals].flatMap((map) => map?.uv ?? []))];
  return { maps, normals, images, texelCount, uvSets, vertexColours: isBaked ? mesh.colours : undefined };
}

function writeParts(
  { mesh, parts, materials }: Model,
  paint: Paint,
  groups: number[] | undefined,
  tables: Tables,
): void {
  const ids = idColoursOf(materials);
  const [floats, words] = [tables.floats('sourceParts'), tables.words('sourceParts')];
  labelTriangles(tables.words('partNumbers'), parts, (_, index) => index + 1);
  for (const [index, { node, material }] of parts.entries()) {
    const { diffuse, pbr, usesVertexColours } = materials[material];
    const map = paint.maps[material];
    const at = PART_WORDS * index;
    floats.set(map && !pbr ? [1, 1, 1] : diffuse.map(srgbToLinear), at);
    floats.set(ids[material], at + 4);
    words.set([groups?.[node] ?? -1, Number(usesVertexColours && paint.vertexColours !== undefined)], at + 16);
    if (map) writeMap(map, mesh, paint, floats.subarray(at), words.subarray(at));
  }
}

/** Into the part at the start of the two views. */
function writeMap(map: ColourMap, mesh: Mesh, paint: Paint, floats: Float32Array, words: Uint32Array): void {
  const [a, b, c, d, e, f] = map.transform;
  floats.set([a, b, c, 0, -d, -e, 1 - f], 8);
  const firstUv = (paint.uvSets.indexOf(map.uv) * mesh.positions.length) / 3;
  const wraps = map.wrap.map((wrap) => WRAPS.indexOf(wrap));
  words.set([map.width, map.height, paint.images.get(map.pixels) ?? 0, firstUv, ...wraps], 18);
}

function writeBumps({ mesh, parts, materials }: Model, paint: Paint, tables: Tables): void {
  const [floats, words] = [tables.floats('bumpParts'), tables.words('bumpParts')];
  for (const [index, { material }] of parts.entries()) {
    const [map, at] = [paint.normals[material], PART_WORDS * index];
    const scale = materials[material].pbr?.normalScale ?? 1;
    floats.set([scale, scale, 1], at);
    if (map) writeMap(map, mesh, paint, floats.subarray(at), words.subarray(at));
  }
  tables.floats('sourceTangents').set(mesh.tangents ?? []);
  tables.floats('signedValues').set(Array.from({ length: 256 }, (_, byte) => byte / 127.5 - 1));
}

function writePaint(
  { mesh }: Model,
  { images, uvSets, vertexColours = new Float32Array() }: Paint,
  tables: Tables,
): void {
  tables.floats('linearValues').set(LINEAR);
  for (const [pixels, first] of images) tables.bytes('colourTexels').set(pixels, 4 * first);
  for (const [index, uvSet] of uvSets.entries()) {
    tables.floats('sourceUvs').set(mesh.uvSets[uvSet] ?? [], (index * 2 * mesh.positions.length) / 3);
  }
  const linear = tables.floats('sourceColours');
  for (let at = 0; at < vertexColours.length; at++) linear[at] = srgbToLinear(vertexColours[at]);
}

function writeAims(low: Model, { model, cage, groups }: HighModel, { unit }: KernelSpace, tables: Tables): void {
  const { positions } = low.mesh;
  tables.floats('sourceNormals').set(model.mesh.normals);
  tables.floats('aims').set(cage?.map((value, at) => (value - positions[at]) / unit) ?? averagedNormals(low));
  labelTriangles(tables.words('lowGroups'), low.parts, ({ node }) => groups?.low[node] ?? -1);
}

export function detailOf(subject: BakeSubject, { space, bounds, diagonal }: Measures): Detail {
  const { model, high, kinds = [] } = subject;
  const source = high?.model ?? model;
  const paint = paintOf(source, subject);
  const radius = CURVATURE_RADIUS * diagonal;
  const creases = kinds.includes('curvature') ? creasesOf(source, radius, space) : NO_CREASES;
  const vertexCount = source.mesh.positions.length / 3;
  return {
    job: {
      hasHigh: Number(high !== undefined),
      hasCage: Number(high?.cage !== undefined),
      isReachFound: Number(high?.reach === undefined),
      sourcePartCount: source.parts.length,
      sourceUvCount: paint.uvSets.length * vertexCount,
      sourceColourCount: paint.vertexColours ? vertexCount : 0,
      sourceTangentCount: paint.normals.length > 0 ? vertexCount : 0,
      colourTexelCount: paint.texelCount,
      creaseCount: creases.pieces.length / PIECE_FLOATS,
      creaseSlotCount: creases.starts.length - 1,
      creaseWidth: creases.width,
      curvatureRadius: radius / space.unit,
    },
    write(tables) {
      writeParts(source, paint, high?.groups?.high, tables);
      writePaint(source, paint, tables);
      if (paint.normals.length > 0) writeBumps(source, paint, tables);
      if (high) writeAims(model, high, space, tables);
      // With no tangents given, each map in tangent space is flat.
      if (kinds.includes('normal') || kinds.includes('bent')) tables.floats('tangents').set(model.mesh.tangents ?? []);
      tables.floats('lowNormals').set(model.mesh.normals);
      tables.floats('boxMapping').set(boxMappingOf(bounds, space));
      tables.floats('creases').set(creases.pieces);
      tables.words('creaseStarts').set(creases.starts);
    },
  };
}
