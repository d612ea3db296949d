import { getOrInsert } from '../../../memoize.ts';
import { numberParameter, type Control, type Formula, type NumberParameter, type SceneValue } from '../../effect.ts';
import { ALL_LANES } from '../assembly/registers.ts';
import { parseFormula } from './formula.ts';
import { type Note, plainWords } from './notes.ts';
import type { Uses } from './uses.ts';

const DISTANCE: Omit<Control, 'label'> = { widget: 'slider', min: 0, max: 10, inRadii: true };

/** What a name in one lane stands for. Start and end are distances only where there is talk of fog or depth. */
function scalarNamed(name: string, context: string): SceneValue | undefined {
  const words = plainWords(name);
  if (/\b(time|timer|seconds)\b/.test(words)) return 'time';
  if (name === 'radius') return 'radius';
  const isDistance = /fog|depth|dist/.test(`${words} ${context}`);
  if (/near\b/.test(words) || (isDistance && /(start|begin|min)\b/.test(words))) return 'nearSide';
  if (/far\b/.test(words) || (isDistance && /(end|max)\b/.test(words))) return 'farSide';
  return undefined;
}

const VECTOR_WORDS: [RegExp, SceneValue][] = [
  [/\b(camera|cam|eye) ?pos/, 'cameraPosition'],
  [/\blight ?pos/, 'lightPosition'],
  [/\bambient/, 'ambientColour'],
  [/\blight ?colou?r/, 'lightColour'],
  [/^ ?time ?$/, 'time'],
];

export function controlFor(register: string, words: string, isColour: boolean): Control {
  return {
    label: words && words.length <= 32 ? `${register} ${words}` : register,
    widget: isColour ? 'colour' : 'vector',
  };
}

/** The register's parameter, after those that its lanes are worked out from. */
export function bindConstant(register: string, note: Note | undefined, uses: Uses): NumberParameter[] {
  const words = plainWords(note?.words);
  const parts = new Map<string, NumberParameter>();
  const partFor = (name: string, scene: SceneValue, size: number, lane: number): Formula => {
    const control = scene === 'nearSide' || scene === 'farSide' ? { label: name, ...DISTANCE } : undefined;
    const partName = `${register}.${name.replaceAll(' ', '')}`;
    const part = getOrInsert(parts, scene, () => numberParameter(partName, size, { scene }, control));
    return { parameter: part.name, lane };
  };
  const said = ALL_LANES.map((lane) =>
    parseFormula(note?.lanes[lane] ?? '', (name) => {
      const scene = scalarNamed(name, words);
      return scene && partFor(name, scene, 1, 0);
    }),
  );
  const hasNumbers = said.some((lane) => lane !== undefined);
  const used = uses.sceneValueOf(register, words);
  const named = hasNumbers ? undefined : VECTOR_WORDS.find(([pattern]) => pattern.test(words))?.[1];
  const scene = hasNumbers && !note?.isFromHost ? undefined : (used ?? named);
  const unset: number[] = [];
  const lanes = ALL_LANES.map((lane) => {
    if (scene && (lane < 3 || scene === 'time')) return partFor(scene, scene, 4, lane);
    const isPlaceholder = note?.isFromHost && said[lane] === 0 && uses.mustNotBeZero(register, lane);
    if (isPlaceholder || said[lane] === undefined) unset.push(lane);
    return (isPlaceholder ? undefined : said[lane]) ?? uses.defaultOf(register, lane);
  });
  const source = lanes.every((lane) => typeof lane === 'number') ? lanes : { lanes };
  const control = controlFor(register, note?.words ?? '', uses.isColour(register));
  return [...parts.values(), { ...numberParameter(register, 4, source, control), unset }];
}
