import { InvalidArgumentError, Option, type Command } from 'commander';
import { resolve } from 'pathe';
import { isShape } from '../../core/model/shapes.ts';
import { parseMapChoice, type MapChoice } from '../../core/maps/map-choice.ts';
import { SLOTS } from '../../core/model/material.ts';
import { parseText, type Kind } from '../../core/settings/kinds.ts';
import { pickSettings, type SettingsTable } from '../../core/settings/setting.ts';
import { SETTINGS, type Settings } from '../../core/settings/settings.ts';
import { BUILT_IN_SKYBOXES } from '../../core/settings/view-settings.ts';
import { statOf } from '../files/disk-files.ts';
import type { ModelFlags } from '../jobs/open-input.ts';
import { usageError } from './terminal.ts';

export type { ModelFlags };

const PLACEHOLDERS: Record<Kind['type'], string> = {
  number: '<n>',
  choice: '<name>',
  switch: '',
  colour: '<r,g,b>',
  distance: '<distance>',
  path: '<file>',
  name: '<name>',
  list: '',
};

export function absolute(path: string): string {
  return isShape(path) ? path : resolve(path);
}

export function flagName(setting: string): string {
  return setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** An option whose value is checked by its kind. */
export function valueOption(name: string, kind: Kind, help: string): Option {
  return new Option(`--${flagName(name)} ${PLACEHOLDERS[kind.type]}`, help).argParser((text) => {
    const value = parseText(kind, text);
    if (value === undefined) throw new InvalidArgumentError(`It must be ${kind.expects}.`);
    return value;
  });
}

export function addSettingFlags(command: Command, heading: string, table: SettingsTable): void {
  for (const [name, { kind, initial, help }] of Object.entries(table)) {
    const options = kind.type === 'choice' ? `: ${kind.options.join(', ')}` : '';
    const option =
      kind.type === 'switch'
        ? new Option(`--${initial ? 'no-' : ''}${flagName(name)}`, initial ? `do not ${help}` : help)
        : valueOption(name, kind, `${help}${options} (default: ${String(initial)})`);
    command.addOption(option.helpGroup(heading));
    // The other way round too, to overrule a saved setting.
    if (kind.type === 'switch') command.addOption(new Option(`--${initial ? '' : 'no-'}${flagName(name)}`).hideHelp());
  }
}

export function addModelFlags(command: Command): Command {
  return command
    .option('--root <folder>', 'the asset root: maps are looked for inside it', (text) => {
      if (!statOf(text)?.isDirectory()) throw new InvalidArgumentError('There is no such folder.');
      return resolve(text);
    })
    .option(
      '--map <[material:]slot=file>',
      `put an image in a slot: ${SLOTS.join(', ')}, or a texture of the effect`,
      (text, earlier?: string[]) => [...(earlier ?? []), text],
    );
}

/** What is not for one of the model's slots is for a texture of the effect. */
function sortMapFlags(texts: string[], hasEffect: boolean): Pick<ModelFlags, 'maps' | 'textures'> {
  const maps: MapChoice[] = [];
  const textures: [string, string][] = [];
  for (const text of texts) {
    const [choice, named] = [parseMapChoice(text), /^([^=]+)=(.+)$/s.exec(text)];
    if (choice) maps.push({ ...choice, file: resolve(choice.file) });
    else if (named && hasEffect) textures.push([named[1], resolve(named[2])]);
    else throw usageError(`--map ${text} must be [MATERIAL:]SLOT=FILE, where SLOT is one of ${SLOTS.join(', ')}`);
  }
  return { maps, textures: Object.fromEntries(textures) };
}

export function modelFlagsOf(command: Command, table: SettingsTable = SETTINGS): ModelFlags {
  const options = command.opts<{ root?: string; map?: string[]; effect?: string }>();
  const given = Object.entries(options).filter(([name]) => command.getOptionValueSource(name) === 'cli');
  const settings: Partial<Settings> = pickSettings(table, Object.fromEntries(given));
  if (settings.skybox === 'gray') settings.skybox = 'grey';
  if (settings.skybox !== undefined && !BUILT_IN_SKYBOXES.includes(settings.skybox))
    settings.skybox = resolve(settings.skybox);
  return { root: options.root, ...sortMapFlags(options.map ?? [], options.effect !== undefined), settings };
}
