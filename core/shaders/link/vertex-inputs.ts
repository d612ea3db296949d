import { NATIVES } from '../check/glsl-built-ins.ts';
import type { StageContext } from '../check/scope.ts';
import { readInput, type AttributeName, type InputRole } from '../conventions.ts';
import { formula, reference } from '../typed/build.ts';
import type { Expression } from '../typed/tree.ts';
import { VEC4 } from '../typed/types.ts';
import { constant, semanticText, type Port, type Semantic } from './ports.ts';

const ROLES = new Map<string, InputRole>([
  ['POSITION', 'position'],
  ['SV_POSITION', 'position'],
  ['NORMAL', 'normal'],
  ['TANGENT', 'tangent'],
  ['BINORMAL', 'bitangent'],
  ['BITANGENT', 'bitangent'],
  ['COLOR', 'colour'],
  ['TEXCOORD', 'uv'],
]);

/** A model has none of these. With these values, it follows its first bone and has no second colour. */
const CONSTANTS = new Map([
  ['BLENDWEIGHT', [1, 0, 0, 0]],
  ['BLENDINDICES', [0, 0, 0, 0]],
  ['COLOR', [0, 0, 0, 0]],
  ['PSIZE', [1, 0, 0, 0]],
  ['FOG', [0, 0, 0, 0]],
]);

/** The first that matches a name, written as lower-case words with `_` between them, tells what it holds. */
const NAMES: [RegExp, string][] = [
  [/weight/, 'BLENDWEIGHT'],
  [/indices|index|joint|bone/, 'BLENDINDICES'],
  [/bi_?(?:normal|tangent)/, 'BINORMAL'],
  [/tangent|(?:^|_)tan(?:$|_)/, 'TANGENT'],
  [/normal|(?:^|_)(?:norm?|nrm)(?:$|_)/, 'NORMAL'],
  [/colou?r|(?:^|_)(?:col|diffuse|rgba?)(?:$|_)/, 'COLOR'],
  [/uv|tex_?(?:ture_?)?co|(?:^|_)(?:tex|texture|st|tc)(?:$|_|\d)/, 'TEXCOORD'],
  [/pos|vert/, 'POSITION'],
];

/** Cg's numbered attributes, below those from 8 on, which are texture coordinates. */
const NUMBERED = ['POSITION', 'BLENDWEIGHT', 'NORMAL', 'COLOR', '', 'FOG', 'PSIZE', 'BLENDINDICES'];

function semanticFromName(name: string): Semantic | undefined {
  const words = name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  const found = NAMES.find(([pattern]) => pattern.test(words))?.[1];
  const index = words.includes('secondary') ? 1 : Number(/(\d)]?$/.exec(words)?.[1] ?? 0);
  return found ? { name: found, index: found === 'COLOR' && !words.includes('secondary') ? 0 : index } : undefined;
}

function meaningOf({ semantic, name, location }: Port): Semantic | undefined {
  if (semantic?.name === 'ATTR')
    return { name: NUMBERED[semantic.index] ?? 'TEXCOORD', index: Math.max(semantic.index - 8, 0) };
  if (semantic && (ROLES.has(semantic.name) || CONSTANTS.has(semantic.name))) return semantic;
  const named = (semantic && semanticFromName(semantic.name + semantic.index)) ?? semanticFromName(name);
  return named ?? (location === 0 ? { name: 'POSITION', index: 0 } : undefined);
}

/** A game packs what it likes into spare coordinates and colours, or under semantics of its own. */
export function isGameData(port: Port): boolean {
  if (port.row !== undefined || port.semantic?.name.startsWith('SV_')) return false;
  const { name, index } = meaningOf(port) ?? { name: '', index: 0 };
  if (name !== 'TEXCOORD') return name === '' || name === 'PSIZE' || (name === 'COLOR' && index > 0);
  const isNamedOtherwise = !/TEXCOORD|NORMAL|TANGENT/.test(semanticFromName(port.name)?.name ?? '');
  return isNamedOtherwise && (port.type.size === 1 || (index > 0 && port.type.size > 2));
}

/** What fills a vertex shader's input. The attributes that it reads are added to `attributes`. */
export function vertexInput(port: Port, attributes: Set<AttributeName>, stage: StageContext): Expression {
  const { conventions, problems, fixedUvs } = stage;
  if (port.semantic?.name === 'SV_VERTEXID') return reference(NATIVES.vertex.vertexId);
  if (port.semantic?.name === 'SV_INSTANCEID') return reference(NATIVES.vertex.instanceId);
  const { name = '', index = 0 } = meaningOf(port) ?? {};
  const role = name === 'COLOR' && index > 0 ? undefined : ROLES.get(name);
  const fixed = role === 'uv' && fixedUvs && port.type.size >= fixedUvs.leastLanes ? fixedUvs.sets[index] : undefined;
  if (fixed) return constant(fixed, port.type);
  // An instance's matrix leaves the model where it is.
  if (port.row !== undefined) return constant([0, 0, 0, 0].with(port.row, 1), port.type);
  if (role) {
    const { expression, reads } = readInput(role, index, conventions);
    for (const attribute of reads) attributes.add(attribute);
    return formula(role, VEC4, expression, []);
  }
  const numbers = CONSTANTS.get(name);
  if (!numbers)
    problems.warn(
      `a model has no ${semanticText(port) ?? `'${port.name}'`}, so this input is (0, 0, 0, 1)`,
      port.place,
    );
  return constant(numbers ?? [0, 0, 0, 1], port.type);
}
