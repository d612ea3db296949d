import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseMapChoice, type MapChoice } from '../../core/maps/map-choice.ts';
import { BASE_SLOTS } from '../../core/model/material.ts';
import { SELECTOR_FORMS } from '../../core/recipe/region.ts';
import { choiceKind, isSelector, parseText, suggestionFor, type Kind } from '../../core/recipe/kinds.ts';
import { MASK_SETTINGS } from '../../core/recipe/paint-settings.ts';
import { REGION_FLAGS, teamRegionsOf } from '../../core/recipe/region-flags.ts';
import { pickSettings, type Setting, type SettingsTable } from '../../core/recipe/setting.ts';
import { SETTINGS, type Settings } from '../../core/recipe/settings.ts';
import { BUILT_IN_SKYBOXES } from '../../core/recipe/view-settings.ts';
import { didYouMean } from '../../core/suggest.ts';
import { isFolder, statOf } from '../../pipeline/files/disk-files.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { UsageError } from '../../pipeline/library/errors.ts';
import { mapChoiceOf, withoutNoRegions } from '../../pipeline/library/options.ts';
import type { HowToMask } from '../../pipeline/library/types.ts';
import type { ModelFlags } from '../../pipeline/open/open-input.ts';
import { effectOverrides, type EffectFlags } from './effect-flags.ts';

const PLACEHOLDERS: Record<Kind['type'], string> = {
  number: '<n>',
  choice: '<name>',
  choices: '<name,...>',
  switch: '',
  colour: '<r,g,b>',
  distance: '<distance>',
  budget: '<most>',
  levels: '<share,...>',
  orbit: '<turn,height>',
  path: '<file>',
  name: '<name>',
  names: '<name,...>',
  rules: '<rule>',
  list: '',
};

export function flagName(setting: string): string {
  return setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** An option whose value is checked by its kind. */
export function valueOption(name: string, kind: Kind, help: string): Option {
  return new Option(`--${flagName(name)} ${PLACEHOLDERS[kind.type]}`, help).argParser((text, earlier: unknown) => {
    const value = parseText(kind, text);
    if (value === undefined)
      throw new InvalidArgumentError(`It must be ${kind.expects}${suggestionFor(kind, text) || '.'}`);
    return earlier && (kind.type === 'names' || kind.type === 'rules') ? [earlier, value].flat() : value;
  });
}

export function choiceOption(name: string, options: readonly string[], help: string, initial: string): Option {
  return valueOption(name, choiceKind(options), `${help}: ${options.join(', ')} (default: ${initial})`);
}

export function addSettingFlags(command: Command, heading: string, table: SettingsTable): void {
  for (const [name, setting] of Object.entries(table)) {
    for (const option of optionsFor(setting.flag ?? name, setting))
      command.addOption(Object.assign(option, { attributeName: () => name }).helpGroup(heading));
  }
}

function optionsFor(name: string, { kind, initial, help }: Setting): Option[] {
  if (kind.type === 'choice') return [choiceOption(name, kind.options, help, String(initial))];
  if (kind.type === 'choices')
    return [valueOption(name, kind, `${help}: ${kind.options.join(', ')} (default: ${String(initial)})`)];
  if (kind.type === 'names') return [valueOption(name, kind, `${help}; * stands for any text`)];
  if (kind.type === 'rules') return [valueOption(name, kind, `${help}; it may be repeated`)];
  if (kind.type !== 'switch') return [valueOption(name, kind, `${help} (default: ${String(initial)})`)];
  const [on, off] = [new Option(`--${flagName(name)}`, help), new Option(`--no-${flagName(name)}`, `do not ${help}`)];
  // The one that repeats the default serves only to overrule a saved setting.
  return initial ? [off, on.hideHelp()] : [on, off.hideHelp()];
}

export function rootOption(sought: string): Option {
  return new Option('--root <folder>', `the asset root: ${sought} are looked for inside it`).argParser((text) => {
    if (!isFolder(text)) throw new InvalidArgumentError('There is no such folder.');
    return absolute(text);
  });
}

export function addModelFlags(command: Command): void {
  const map = new Option(
    '--map <[material:]slot=file>',
    `put an image in a slot: ${BASE_SLOTS.join(', ')}, or a texture of the effect`,
  ).argParser((text, earlier?: string[]) => [...(earlier ?? []), text]);
  for (const option of [rootOption('maps'), map]) command.addOption(option.helpGroup('Maps:'));
}

export function addMaskFlags(command: Command): void {
  const heading = 'Mask (<what> is R,G,B, R,G,B~TOLERANCE, material:NAME or object:NAME, and may be repeated):';
  for (const [name, { help }] of Object.entries(REGION_FLAGS)) {
    const option = new Option(`--${flagName(name)} <what>`, help).argParser((text, earlier?: string[]) => {
      if (!isSelector(text)) throw new InvalidArgumentError(`It must be ${SELECTOR_FORMS}.`);
      return [...(earlier ?? []), text];
    });
    command.addOption(option.helpGroup(heading));
  }
  command.addOption(new Option('--no-regions', "leave out the recipe's regions").helpGroup(heading));
  const { regions: _, ...others } = MASK_SETTINGS;
  addSettingFlags(command, heading, others);
}

/** What is not for one of the model's slots is for a texture of the effect. */
function sortMapFlags(texts: string[], hasEffect: boolean): { maps: MapChoice[]; textures: Record<string, string> } {
  const maps: MapChoice[] = [];
  const textures: [string, string][] = [];
  for (const text of texts) {
    const named = hasEffect && !parseMapChoice(text) && /^([^=]+)=(.+)$/s.exec(text);
    if (named) textures.push([named[1], absolute(named[2])]);
    else maps.push(mapChoiceOf(text));
  }
  return { maps, textures: Object.fromEntries(textures) };
}

/** A built-in one by its name, and any other by its path. */
function skyboxOf(text: string): string {
  if (text === 'gray') return 'grey';
  if (BUILT_IN_SKYBOXES.includes(text)) return text;
  const suggestion = /[./\\]/.test(text) || statOf(text) ? '' : didYouMean(text, BUILT_IN_SKYBOXES);
  if (suggestion)
    throw new UsageError(`--skybox ${text} is neither a file nor ${BUILT_IN_SKYBOXES.join(' or ')}${suggestion}`);
  return absolute(text);
}

/** Those that were typed, which are the options of the library under the same names. */
export function givenFlags<Flags extends object>(command: Command): Flags {
  const given = Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli');
  return Object.fromEntries(given) as Flags;
}

export function modelFlagsOf(command: Command, table: SettingsTable = SETTINGS): ModelFlags {
  const options = command.opts<{ root?: string; map?: string[]; livery?: string } & EffectFlags>();
  const given = withoutNoRegions(givenFlags<HowToMask>(command));
  const settings: Partial<Settings> = pickSettings(table, given);
  if (settings.skybox !== undefined) settings.skybox = skyboxOf(settings.skybox);
  // A camera that is asked for by name wins over the recipe's, and leaves that for the next Save to keep.
  if (settings.orbit ?? settings.fileCamera) settings.startsAtOrbit = true;
  else if (settings.camera) settings.startsAtOrbit = false;
  if (Array.isArray(settings.orbit)) settings.fileCamera ??= 'none';
  const { maps, textures } = sortMapFlags(options.map ?? [], options.effect !== undefined);
  const { root, livery } = options;
  return { root, livery, settings, maps, regions: teamRegionsOf(given), ...effectOverrides(options, textures) };
}
