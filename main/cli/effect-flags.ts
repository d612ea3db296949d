import { InvalidArgumentError, type Command } from 'commander';
import type { Tuning } from '../../core/effects/tuning.ts';
import type { Overrides } from '../../core/recipe/overrule.ts';
import { statOf } from '../../pipeline/files/disk-files.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { parseAssignment } from '../../pipeline/library/options.ts';

export interface EffectFlags {
  effect?: string;
  technique?: string;
  set?: Record<string, number[]>;
  choose?: Record<string, string>;
}

/** `FILE#NAME`. The file and the effect may both have the sign in their own names. */
export function splitEffectName(text: string): { file: string; name?: string } {
  const signs = [...text.matchAll(/#/g)].map(({ index }) => index);
  const at = statOf(text) ? -1 : (signs.findLast((end) => statOf(text.slice(0, end))?.isFile()) ?? signs.at(-1) ?? -1);
  return at < 0 ? { file: absolute(text) } : { file: absolute(text.slice(0, at)), name: text.slice(at + 1) };
}

function splitAssignment(text: string, form: string): [name: string, value: string] {
  const sides = parseAssignment(text);
  if (!sides) throw new InvalidArgumentError(`It must be ${form}.`);
  return sides;
}

export function addChooseFlag(command: Command): Command {
  return command.option(
    '--choose <name=option>',
    "overrule a dialect's guess, such as scheme or platform",
    (text, earlier?: object) => {
      const [name, option] = splitAssignment(text, 'NAME=OPTION');
      return { ...earlier, [name]: option };
    },
  );
}

export function addEffectFlags(command: Command): void {
  addChooseFlag(command.optionsGroup('Effect:'))
    .option('--effect <file[#name]>', 'draw the model with this effect')
    .option('--technique <name>', 'which of its techniques (default: the first)')
    .option('--set <name=v[,v...]>', 'give one of its parameters a value', (text, earlier?: object) => {
      const [name, list] = splitAssignment(text, 'NAME=V[,V...]');
      const values = list
        .split(/\s*,\s*|\s+/)
        .map((word) => ({ true: 1, false: 0 })[word] ?? (word === '' ? NaN : Number(word)));
      if (!values.every(Number.isFinite)) throw new InvalidArgumentError('Its values must be numbers.');
      return { ...earlier, [name]: values };
    });
}

export function effectOverrides(
  flags: EffectFlags,
  textures: Tuning['textures'],
): Pick<Overrides, 'effect' | 'tuning'> {
  const { effect, technique, set: values, choose: choices } = flags;
  if (effect === undefined && !values && !choices && technique === undefined) return {};
  const { file, name } = effect === undefined ? {} : splitEffectName(effect);
  return { effect: file, tuning: { effect: name, technique, values, choices, textures } };
}
