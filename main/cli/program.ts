import { Command, InvalidArgumentError, Option } from 'commander';
import { LIMITS } from '../../core/limits.ts';
import { BAKE_SETTINGS } from '../../core/settings/bake-settings.ts';
import { EXPORT_SETTINGS } from '../../core/settings/export-settings.ts';
import { choiceKind, numberKind } from '../../core/settings/kinds.ts';
import { parsePictureSize, PICTURE_SIZE_EXPECTS } from '../../core/settings/picture-size.ts';
import { LOOK_SETTINGS, VIEW_SETTINGS } from '../../core/settings/view-settings.ts';
import { description, version } from '../../package.json';
import { addEffectCommands } from './effect-commands.ts';
import { addChooseFlag, addEffectFlags } from './effect-flags.ts';
import { addModelFlags, addSettingFlags, modelFlagsOf, valueOption } from './flags.ts';

const PICTURE_SETTINGS = { ...VIEW_SETTINGS, ...LOOK_SETTINGS };

/** Every command and flag. A command's code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command('drydock').description(description).version(version).exitOverride();
  const define = (usage: string, summary: string, example: string, isDefault = false): Command =>
    addModelFlags(program.command(usage, { isDefault }).description(summary)).addHelpText(
      'after',
      `\nExample:\n  drydock ${example}`,
    );

  const view = define('view [paths...]', 'open models or folders, and show every save', 'ship.ase --skybox space', true)
    .option('--browser', 'use the browser, and print the address')
    .option('--no-open', 'do not start the browser')
    .addOption(valueOption('port', numberKind(0, 65535, true), 'the port for the browser (default: any free one)'))
    .action(async (paths: string[]) => (await import('./view.ts')).view(paths, view.opts(), modelFlagsOf(view)));
  addSettingFlags(view, 'Picture:', PICTURE_SETTINGS);
  addEffectFlags(view);

  const info = define('info <file>', 'count what a model holds, and list its maps', 'info ship.ase --json')
    .option('--json', 'print JSON')
    .action(async (file: string) => (await import('./info.ts')).info(file, info.opts(), modelFlagsOf(info)));

  const convert = define(
    'convert <inputs...>',
    'write models and folders as .bin or GLB, for the engine',
    'convert ship.ase -o build/ship.bin --ao',
  )
    .requiredOption('-o, --output <path>', 'a .bin or .glb, or a folder in which to mirror the inputs')
    .option('--ao', 'bake ambient occlusion, into NAME.ao.png or the GLB')
    .option('--watch', 'keep the output current')
    .option('--depfile <file>', 'list what each output was made from, for Make or Ninja')
    .action(async (inputs: string[]) =>
      (await import('./convert.ts')).convert(inputs, convert.opts(), modelFlagsOf(convert)),
    );
  addSettingFlags(convert, 'Export:', EXPORT_SETTINGS);
  addBakeFlags(convert);

  const bake = define('bake <model>', 'bake ambient occlusion into a PNG', 'bake ship.ase -o ao.png --size 2048')
    .requiredOption('-o, --output <file>', 'the PNG to write')
    .action(async (model: string) => (await import('./bake.ts')).bake(model, bake.opts(), modelFlagsOf(bake)));
  addBakeFlags(bake);

  const render = define(
    'render <models...>',
    'draw models as the viewer does',
    'render ship.ase -o ship.png --camera top',
  )
    .requiredOption('-o, --output <path>', 'a PNG, or a folder for NAME.png')
    .addOption(new Option('--size <WxH>', 'in pixels').argParser(parseSize).default([1024, 768], '1024x768'))
    .option('--transparent', 'leave out the background')
    .option('--livery <name>', "use one of the model's saved liveries")
    .option('--livery-sheet', 'draw a grid of its liveries at three levels of dirt')
    .action(async (models: string[]) =>
      (await import('./render.ts')).render(models, render.opts(), modelFlagsOf(render, PICTURE_SETTINGS)),
    );
  addSettingFlags(render, 'Picture:', PICTURE_SETTINGS);
  addEffectFlags(render);

  const check = define(
    'check <paths...>',
    'report the problems of models, images, effects and folders',
    'check art/ --json',
  )
    .option('--json', 'print JSON')
    .option('--strict', 'fail on warnings too')
    .addOption(
      valueOption('maxTextureSize', numberKind(1, LIMITS.imageSide.most, true), 'a longer side is oversized').default(
        4096,
      ),
    )
    .action(async (paths: string[]) => (await import('./check.ts')).check(paths, check.opts(), modelFlagsOf(check)));
  addChooseFlag(check);

  addEffectCommands(program.command('effect').description('build and export shader effects'));
  return program;
}

function addBakeFlags(command: Command): void {
  addSettingFlags(command, 'Bake:', BAKE_SETTINGS);
  command
    .optionsGroup('Bake:')
    .option('--raw', 'the plain definition, with no margin and no corrections')
    .addOption(valueOption('threads', numberKind(1, 256, true), 'how many threads to use (default: all cores)'))
    .addOption(
      valueOption(
        'device',
        choiceKind(['cpu', 'gpu', 'auto']),
        'cpu, gpu, or auto for whichever is faster (default: auto)',
      ),
    );
}

function parseSize(text: string): [number, number] {
  const size = parsePictureSize(text);
  if (!size) throw new InvalidArgumentError(`It must be ${PICTURE_SIZE_EXPECTS}.`);
  return size;
}
