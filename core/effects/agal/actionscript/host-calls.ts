import type { RenderState } from '../../effect.ts';
import { BLEND_FACTORS, findWord } from '../binding/directives.ts';
import type { Note } from '../binding/notes.ts';
import type { Call, Survey } from './survey.ts';
import { numberIn, saidOf, type Value } from './values.ts';

/** Lanes with these names are left for Drydock to fill, since the host's numbers suit only the host's scene. */
const OF_THE_SCENE = /fog|near|far|time/i;
const MOST_REGISTERS = 250;

const lastName = (path: string): string => path.slice(path.lastIndexOf('.') + 1);

function laneOf(value: Value): string {
  const number = numberIn(value);
  return number === undefined || OF_THE_SCENE.test(saidOf(value)) ? saidOf(value) : String(number);
}

function constantNotes({ name, values: [stage, first, data, count] }: Call, survey: Survey): [string, Note][] {
  const start = numberIn(first);
  if (start === undefined) return [];
  const register = (after: number): string => `${/vertex/i.test(saidOf(stage)) ? 'vc' : 'fc'}${start + after}`;
  // A vector may be filled further down the file than it is used.
  const list = data?.kind === 'term' ? survey.fields.get(data.said) : data;
  if (!name.endsWith('Vector') || list?.kind !== 'list') return [[register(0), { words: saidOf(data), lanes: [] }]];
  const wanted = numberIn(count) ?? -1;
  const length = Math.min(Math.ceil(list.items.length / 4), wanted > 0 ? wanted : MOST_REGISTERS);
  return Array.from({ length }, (_, at) => [
    register(at),
    { words: '', lanes: list.items.slice(4 * at, 4 * at + 4).map(laneOf), isFromHost: true },
  ]);
}

function notesOf(call: Call, survey: Survey): [string, Note][] {
  const name = lastName(call.name);
  if (name.startsWith('setProgramConstantsFrom')) return constantNotes(call, survey);
  const [number, ...rest] = call.values;
  const words = rest.map(saidOf).join(' ');
  if (numberIn(number) === undefined || words.startsWith('null')) return [];
  if (name === 'setTextureAt') return [[`fs${numberIn(number)}`, { words, lanes: [] }]];
  if (name !== 'setVertexBufferAt') return [];
  const size = Number(/float_?(\d)/i.exec(words)?.[1]) || undefined;
  const said = /bytes_?4/i.test(words) ? 'colour' : words.replace(/(?<!\S)\S*float_?\d/i, '');
  return [[`va${numberIn(number)}`, { words: said, lanes: [], size }]];
}

/** Adds what the calls to Context3D say of each register. Of several, the first after the program's own text counts. */
export function addHostNotes(notes: Map<string, Note>, survey: Survey, programAt: number): void {
  const isAfter = ({ at }: Call): number => Number(at > programAt);
  const calls = survey.calls.toSorted((a, b) => isAfter(b) - isAfter(a));
  for (const [register, note] of new Map(calls.flatMap((call) => notesOf(call, survey)).reverse())) {
    const { words = '', lanes = [] } = notes.get(register) ?? {};
    notes.set(register, {
      ...note,
      words: `${words} ${note.words}`.trim(),
      lanes: note.lanes.length > 0 ? note.lanes : lanes,
    });
  }
}

/** Only a state that the file sets one way is taken. */
export function hostState(surveys: readonly Survey[]): Partial<RenderState> {
  const settled = (method: string): string[] => {
    const calls = surveys.flatMap((survey) => survey.calls).filter(({ name }) => lastName(name) === method);
    const ways = new Set(
      calls.map(({ values }) => values.map((value) => lastName(saidOf(value)).toLowerCase()).join()),
    );
    return ways.size === 1 ? [...ways][0].split(',') : [];
  };
  const [source, destination] = settled('setBlendFactors').map((word) => findWord(BLEND_FACTORS, word));
  const isBlended = source && destination && (source !== 'one' || destination !== 'zero');
  // Hosts cull the front to suit meshes that wind the other way, so it does not mean that the inside is to be seen.
  const isTwoSided = ['none', 'front'].includes(settled('setCulling')[0]);
  return { ...(isBlended && { blend: { source, destination } }), ...(isTwoSided && { cull: 'none' }) };
}
