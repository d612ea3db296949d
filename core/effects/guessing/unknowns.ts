import type { Uniform } from '../../shaders/program.ts';
import { wordsOf } from '../binding/words.ts';
import type { NumberParameter, Parameter, Technique } from '../effect.ts';
import { bufferFor } from '../scene-buffers.ts';

/** A parameter with fixed numbers, or a flat texture, and what the shaders tell of it. */
export interface Unknown {
  name: string;
  /** Of its name and its label, in lower case with spaces between. */
  words: string;
  uniform: Uniform;
  /** Its numbers until they are guessed. A texture has none. */
  start: number[];
  /** The numbers that no file sets. */
  isFree: (at: number) => boolean;
  /** Only its name has tied it to the scene's light, which is still the better guess. */
  followsLight?: boolean;
  /** All that it can be, where it tells how to draw and no shader reads it. */
  options?: number[][];
  isForSprite?: boolean;
  isLastResort?: boolean;
  /** It is part of the coordinates of a texture lookup. */
  isCoordinate: boolean;
  /** A shader that reads it has a loop with no fixed end, which an extreme value could keep running. */
  mayLoop: boolean;
}

/** What games paint a sprite in, for a shader to replace. */
const KEY_COLOURS = [
  [0, 1, 0],
  [1, 0, 1],
  [1, 0, 0],
  [0, 0, 1],
];

/** All that the passes read and a trial could change, set or not. `filled` names the textures that have an image. */
export function unknownsOf({ passes, sprite }: Technique, parameters: Parameter[], filled: string[]): Unknown[] {
  const byName = new Map(parameters.map((parameter) => [parameter.name, parameter]));
  const found = new Map<string, Unknown>();
  for (const { uniforms, hasOpenLoop } of new Set(passes.map(({ program }) => program))) {
    const targets = uniforms.map(({ parameter }) => targetOf(byName.get(parameter)));
    uniforms.forEach((uniform, at) => {
      const parameter = byName.get(uniform.parameter);
      if (!parameter) return;
      const { name } = parameter;
      const label = parameter.kind === 'numbers' ? parameter.control?.label : undefined;
      const common = {
        name,
        uniform,
        words: [...new Set([name, label ?? ''].flatMap(wordsOf))].join(' '),
        isCoordinate: uniform.isCoordinate ?? found.get(name)?.isCoordinate ?? false,
        mayLoop: hasOpenLoop ?? found.get(name)?.mayLoop ?? false,
      };
      if (parameter.kind === 'texture') {
        // Where several samplers are given the scene, all but the first may well mean another picture.
        // A game's buffer may be in another encoding than ours.
        const isSpare =
          !parameter.target || bufferFor(parameter.target) !== undefined || targets.indexOf(parameter.target) < at;
        const isFilled = filled.includes(name) || parameter.standIn !== undefined;
        if (uniform.type === 'sampler2D' && isSpare && !isFilled)
          found.set(name, { ...common, start: [], isFree: () => true });
      } else if (parameter.lastResorts) found.set(name, pickerOf(parameter));
      else if ('scene' in parameter.source && parameter.unset) {
        const start = Array<number>(parameter.size).fill(1);
        found.set(name, { ...common, start, isFree: () => true, followsLight: true });
      } else if (Array.isArray(parameter.source)) {
        const { source, size, unset } = parameter;
        const start = Array.from({ length: size }, (_, lane) => source[lane] ?? 0);
        found.set(name, { ...common, start, isFree: (lane) => unset === 'all' || (unset?.includes(lane) ?? false) });
      }
    });
  }
  const pickers = passes.flatMap(({ variants = [], scale = '' }) => [
    ...variants.map(({ parameter }) => parameter),
    scale,
  ]);
  for (const name of [...pickers, sprite?.colour ?? '']) {
    const picker = byName.get(name);
    if (picker?.kind === 'numbers')
      found.set(name, { ...pickerOf(picker), isForSprite: name === sprite?.isOn || name === sprite?.colour });
  }
  return [...found.values()];
}

function pickerOf({ name, source, control, lastResorts }: NumberParameter): Unknown {
  const { min = 0, max = 1 } = control ?? {};
  const numbers = lastResorts ?? Array.from({ length: max - min + 1 }, (_, at) => min + at);
  return {
    name,
    words: '',
    uniform: { name, type: 'int', rows: 1, columns: 1 },
    start: Array.isArray(source) ? source : [min],
    options: control?.widget === 'colour' ? KEY_COLOURS : numbers.map((number) => [number]),
    isLastResort: lastResorts !== undefined,
    isFree: () => true,
    isCoordinate: false,
    mayLoop: false,
  };
}

const targetOf = (parameter?: Parameter): string | undefined =>
  parameter?.kind === 'texture' ? parameter.target : undefined;

export const isTexture = ({ start }: Unknown): boolean => start.length === 0;
export const isUnset = (unknown: Unknown): boolean =>
  isTexture(unknown) || unknown.start.some((_, at) => unknown.isFree(at));
