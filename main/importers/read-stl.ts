import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { countOf, InputError } from '../../core/diagnostic.ts';
import { stemOf } from '../../core/files/paths.ts';
import { showVertexColours } from '../../core/formats/reader.ts';
import { countingUp } from '../../core/geometry/attribute.ts';
import { enforceLimit, LIMITS } from '../../core/limits.ts';
import { createMaterial, NO_MATERIAL } from '../../core/model/material.ts';
import type { SourceNode } from '../../core/scene/scene.ts';
import { linearToSrgb } from '../../core/settings/colour.ts';
import { decodeText } from '../../core/text/scanner.ts';
import { sceneReader } from './scene-reader.ts';
import { withGlobals } from './with-globals.ts';

const HEADER = 84;
const FACET = 50;

/** STL names no up axis, so none is changed. Its normals are often wrong, so faces are flat by their winding. */
export const readStl = sceneReader('STL', (bytes, { file }) => {
  const text = isText(bytes) ? decodeText(bytes) : undefined;
  const { buffer } = new Uint8Array(text === undefined ? checkedBinary(bytes) : checkedText(text));
  const geometry = withGlobals(
    {},
    () => new STLLoader().parse(buffer),
    () => {
      throw new InputError('a facet does not have one normal and three vertices');
    },
  );
  const positions = geometry.attributes.position.array as Float32Array;
  const colours = (geometry.attributes.color?.array as Float32Array | undefined)?.map(linearToSrgb);
  const names = [...(text ?? '').matchAll(/(?<!end)solid\b[ \t]*([^\r\n]{0,200})/gi)].map(([, name]) => name.trim());
  const solids = geometry.groups.length > 0 ? geometry.groups : [{ start: 0, count: positions.length / 3 }];
  const nodes = solids.map(({ start, count }, index): SourceNode => {
    const own = positions.subarray(3 * start, 3 * (start + count));
    const surface = { material: 0, indices: countingUp(count), positions: own, colours, uvSets: [] };
    return { name: names[index] || stemOf(file), parent: -1, surfaces: [surface] };
  });
  const material = createMaterial(NO_MATERIAL);
  if (colours) showVertexColours(material);
  return { nodes, materials: [material] };
});

const facetCount = (bytes: Uint8Array): number =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(HEADER - 4, true);

/** Many binary files start with "solid" too. */
function isText(bytes: Uint8Array): boolean {
  if (bytes.length >= HEADER && bytes.length === HEADER + FACET * facetCount(bytes)) return false;
  return /^\s*solid[^\0]*$/i.test(decodeText(bytes.subarray(0, 512)));
}

function checkedBinary(bytes: Uint8Array): Uint8Array {
  if (bytes.length < HEADER) throw new InputError('this is not an STL: it has neither "solid" nor a whole header');
  const count = facetCount(bytes);
  if (bytes.length < HEADER + FACET * count) {
    const has = Math.floor((bytes.length - HEADER) / FACET);
    throw new InputError(`the file is cut short, or is not an STL: it has ${has} of its ${countOf(count, 'facet')}`);
  }
  enforceLimit(LIMITS.triangles, count);
  return bytes.subarray(0, HEADER + FACET * count);
}

/** The loader reads only lower case, finds keywords in names too, and passes over whatever it cannot read. */
function checkedText(source: string): Uint8Array {
  enforceLimit(LIMITS.textBytes, source.length);
  const text = source
    .toLowerCase()
    .replace(/solid(?![ \t]+facet normal)[^\r\n]*/g, 'solid')
    .replace(/(?<=\d),(?=\d)/g, '.')
    .replace(/facet\s+normal[^v]{0,120}/g, (normal) => (/#|nan|inf/.test(normal) ? 'facet normal 0 0 0\n' : normal));
  const count = (word: RegExp): number => text.match(word)?.length ?? 0;
  if (!text.trimEnd().endsWith('endsolid') || count(/solid/g) !== 2 * count(/endsolid/g))
    throw new InputError('the file is cut short: a solid has no "endsolid"');
  const facets = count(/endfacet/g);
  if (count(/facet/g) !== 2 * facets || count(/vertex/g) !== 3 * facets)
    throw new InputError('a facet does not have three vertices and an "endfacet"');
  const stray = /vertex(?!(\s+[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?){3}\s)/.exec(text);
  if (stray)
    throw new InputError('this vertex is not three numbers', { line: text.slice(0, stray.index).split('\n').length });
  return new TextEncoder().encode(text.trimStart().padEnd(HEADER));
}
