import { basename } from 'pathe';
import { createMapRef, createMaterial, NO_MATERIAL, type Material, type Rgb } from '../../model/material.ts';
import { decodeText } from '../../text/scanner.ts';
import type { ReadContext } from '../reader.ts';

/** A line of a script, with the block that follows it. */
interface Statement {
  words: string[];
  children: Statement[];
}

const MOST_SCRIPTS = 64;
const MOST_ANCESTORS = 16;
const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"([^"\r\n]*)"|([{}\r\n]|[^\s{}"]+)/g;

/** A material for each name. Scripts are looked for under the names that exporters give them, and none need exist. */
export function findMaterials(names: string[], { file, readCompanion, warn }: ReadContext): Material[] {
  const defined = new Map<string, Statement>();
  const wanted = names.filter((name) => name !== '' && !/^BaseWhite(NoLighting)?$/.test(name));
  const lineage = (name: string, depth = 0): (Statement | undefined)[] => {
    const material = defined.get(name);
    const parent = material?.words.join(' ').split(/ : ?/).at(1);
    return [...(parent && depth < MOST_ANCESTORS ? lineage(parent, depth + 1) : []), material];
  };

  const guesses = wanted.flatMap((name) => [name.split('/')[0], name.replaceAll('/', '_')]);
  const scripts = new Set([basename(file).replace(/\.mesh(\.xml)?$/i, ''), ...guesses.slice(0, MOST_SCRIPTS), 'Scene']);
  for (const asked of scripts) {
    if (wanted.every((name) => lineage(name).every(Boolean))) break;
    const script = readCompanion(asked, 'material');
    for (const statement of script ? parse(decodeText(script.bytes)) : []) {
      const [keyword, name, ...rest] = statement.words.filter((word) => word !== 'abstract');
      if (keyword === 'import' && scripts.size < 2 * MOST_SCRIPTS) scripts.add(rest.at(-1) ?? '');
      const whole = [name, ...rest].join(' ').split(' :')[0];
      if (keyword === 'material' && !defined.has(whole)) defined.set(whole, statement);
    }
  }
  const missing = wanted.filter((name) => !defined.has(name));
  if (missing.length > 0) warn(`no .material script nearby defines "${missing.join('", "')}"`);
  return names.map((name) =>
    defined.has(name)
      ? toMaterial(
          name,
          lineage(name).flatMap((each) => each ?? []),
        )
      : createMaterial(name || NO_MATERIAL),
  );
}

function parse(text: string): Statement[] {
  const open: Statement[][] = [[]];
  let line: Statement | undefined;
  for (const [, quoted, word = quoted] of text.matchAll(TOKEN) as Iterable<(string | undefined)[]>) {
    const block = open[open.length - 1];
    if (word === '{') open.push(block.at(-1)?.children ?? []);
    else if (word === '}' && open.length > 1) open.pop();
    if (word === undefined) continue;
    if (/^[{}\r\n]$/.test(word)) line = undefined;
    else if (line) line.words.push(word);
    else block.push((line = { words: [word], children: [] }));
  }
  return open[0];
}

/** From the first technique of a material and of each of its ancestors, which come first. */
function toMaterial(name: string, lineage: Statement[]): Material {
  const inside = (blocks: Statement[], keyword: string): Statement[] =>
    blocks.flatMap(({ children }) => children.filter(({ words }) => words[0] === keyword));
  const variables = new Map(
    [...inside(lineage, 'set'), ...inside(lineage, 'set_texture_alias')].map(({ words }) => [words[1], words[2]]),
  );
  const passesOf = (material: Statement): Statement[] => inside(inside([material], 'technique').slice(0, 1), 'pass');
  const valuesOf = (statement: Statement | undefined): string[] =>
    statement?.words
      .slice(1)
      .flatMap((word) => (word.startsWith('$') ? (variables.get(word)?.split(/\s+/) ?? []) : word)) ?? [];
  const property = (keyword: string): string[] =>
    valuesOf(
      inside(
        lineage.flatMap((each) => passesOf(each).slice(0, 1)),
        keyword,
      ).at(-1),
    );
  const colour = (keyword: string, fallback: number): Rgb =>
    [0, 1, 2]
      .map((at) => Number(property(keyword)[at]))
      .map((value) => (value >= 0 && value <= 1e6 ? value : fallback)) as Rgb;

  // The colour map is the first that is not named as another kind, and is not a reflection.
  const textures = inside(lineage.toReversed().flatMap(passesOf), 'texture_unit').flatMap((unit) => {
    const word = (keyword: string): string | undefined => valuesOf(inside([unit], keyword).at(0)).at(0);
    const asked = variables.get(word('texture_alias') ?? unit.words[1]) ?? word('texture');
    const isOther = word('env_map') ?? /normal|bump|spec|_(n|nm|nrm|s)\./i.test(`${unit.words[1]} ${asked}`);
    return asked && !isOther ? [createMapRef(asked, { uv: Number(/^\d$/.exec(word('tex_coord_set') ?? '')) })] : [];
  });
  const isMasked = property('alpha_rejection').length > 1;
  return createMaterial(name, {
    diffuse: colour('diffuse', 1),
    specular: colour('specular', 0),
    emissive: colour('emissive', 0),
    twoSided: property('cull_hardware')[0] === 'none',
    usesVertexColours: property('diffuse')[0] === 'vertexcolour',
    alphaMode: isMasked ? 'mask' : /^(alpha_blend|src_alpha)$/.test(property('scene_blend')[0]) ? 'blend' : 'opaque',
    maps: textures.length > 0 ? { diffuse: textures[0] } : {},
  });
}
