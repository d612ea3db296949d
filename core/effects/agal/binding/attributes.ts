import { reach } from '../../../reach.ts';
import type { InputRole } from '../../../shaders/conventions.ts';
import { ALL_LANES } from '../assembly/registers.ts';
import { type Flow, isAttribute, isConstant, isDot, partnersOf, type Value } from './flow.ts';
import { type Note, plainWords } from './notes.ts';

/** A part of the mesh, or four numbers that are the same at every vertex. Where none are given, their use decides. */
export type AttributeBinding = { role: InputRole; set: number } | { fixed: number[] | undefined };

const ROLE_WORDS: [RegExp, InputRole][] = [
  [/\b(bitangent|binormal)/, 'bitangent'],
  [/\btangent/, 'tangent'],
  [/\b(normal|norm\b|nrm\b)/, 'normal'],
  [/\b(uvs?|st|tex ?coord\w*|texture)\b/, 'uv'],
  [/\b(colou?rs?|rgba?)\b/, 'colour'],
];

/** The values that are this attribute still, though scaled, shifted or turned. */
function formsOf(lanes: Value[]): Value[] {
  return reach(lanes, (value) =>
    value.into.filter(
      (next) => next.made !== 'tex' && partnersOf(value, next).every(({ inputs }) => [...inputs].every(isConstant)),
    ),
  );
}

/** Of the attributes that reach `op`, the one that a matrix moves, or else the first. */
function findPosition(flow: Flow): string | undefined {
  const candidates = flow
    .inputs(isAttribute)
    .filter((register) => !flow.indexes.has(register) && flow.feeds(register, 'op'));
  const isWhole = (register: string): boolean => flow.lanesOf(register).length > 1;
  return candidates.find(isWhole) ?? candidates.at(0);
}

function roleFromUse(flow: Flow, register: string): InputRole | undefined {
  const lanes = flow.lanesOf(register);
  const forms = formsOf(lanes);
  const uses = forms.flatMap(({ into }) => into);
  const samplesFlat = ({ made, from }: Value): boolean => made === 'tex' && from[0].length === 2;
  const isTurned = uses.some(({ made }) => ['nrm', 'm33', 'dp3', 'crs'].includes(made));
  if (lanes[0].into.some(samplesFlat) || (uses.some(samplesFlat) && !isTurned)) return 'uv';
  if (isTurned || uses.some(({ made }) => made === 'tex')) return 'normal';
  return undefined;
}

function roleFromRest(flow: Flow, register: string, note?: Note): InputRole {
  const lanes = flow.lanesOf(register);
  const later = reach(lanes, ({ into, made }) => (made === 'tex' ? [] : into));
  if (formsOf(lanes).some(isDot) && lanes.length > 2) return 'normal';
  if (note?.size === 2 || later.some(({ made }) => made === 'tex')) return 'uv';
  return lanes.length <= 2 && lanes.every(({ lane }) => lane < 2) ? 'uv' : 'colour';
}

/** What moves vertices and is no part of a mesh must leave them be: an offset is 0, and a scale or first weight is 1. */
function neutralValue(lanes: Value[], isSkinned: boolean): number[] {
  const scales = lanes.some((lane) =>
    lane.into.some(
      (use) => use.made === 'mul' && partnersOf(lane, use).some(({ inputs }) => [...inputs].some(isAttribute)),
    ),
  );
  if (!scales) return [0, 0, 0, 0];
  return isSkinned ? [1, 0, 0, 0] : [1, 1, 1, 1];
}

export function bindAttributes(flow: Flow, notes: ReadonlyMap<string, Note>): Map<string, AttributeBinding> {
  const position = findPosition(flow);
  const taken: InputRole[] = [];
  const bind = (register: string): AttributeBinding => {
    if (register === position) return { role: 'position', set: 0 };
    if (flow.indexes.has(register)) return { fixed: ALL_LANES.map((lane) => flow.indexValue(lane)) };
    const note = notes.get(register);
    const said = ROLE_WORDS.find(([words]) => words.test(plainWords(note?.words)))?.[1];
    const used = roleFromUse(flow, register);
    // Comments go stale, and what is sampled with is a UV whatever they say.
    let role = used === 'uv' ? used : (said ?? (note?.size === 2 ? undefined : used));
    if (!role && flow.feeds(register, 'op'))
      return { fixed: neutralValue(flow.lanesOf(register), flow.indexes.size > 0) };
    role ??= roleFromRest(flow, register, note);
    if (role === 'normal' && !said)
      role = (['normal', 'tangent'] as const).find((each) => !taken.includes(each)) ?? 'bitangent';
    // A mesh has one colour, which is white unless it is painted, and so no good for adding.
    const isAdded = flow.lanesOf(register)[0].into.at(0)?.made === 'add';
    if (role === 'colour' && (isAdded || taken.includes(role))) return { fixed: undefined };
    taken.push(role);
    return { role, set: 0 };
  };
  return new Map(flow.inputs(isAttribute).map((register) => [register, bind(register)]));
}
