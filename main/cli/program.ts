import { Command, InvalidArgumentError, Option } from 'commander';
import { BAKE_SETTINGS, BAKE_SWITCH } from '../../core/recipe/bake-settings.ts';
import { BUDGET_SETTINGS } from '../../core/recipe/budget-settings.ts';
import { EXPORT_SETTINGS } from '../../core/recipe/export-settings.ts';
import { numberKind } from '../../core/recipe/kinds.ts';
import { MASK_SETTINGS, SHARED_WITH_BAKE } from '../../core/recipe/paint-settings.ts';
import { parsePictureSize, PICTURE_SIZE_EXPECTS } from '../../core/recipe/picture-size.ts';
import { TURNTABLE_FRAMES } from '../../core/recipe/turntable.ts';
import { LIVERY_SETTINGS, LOOK_SETTINGS, SHOT_SETTINGS, VIEW_SETTINGS } from '../../core/recipe/view-settings.ts';
import { description, version } from '../../package.json';
import { DEVICE, THREADS } from '../../pipeline/library/options.ts';
import { addCommand, addExamples, refuseUnknownCommand } from './add-command.ts';
import { addEffectCommands } from './effect-commands.ts';
import { addChooseFlag, addEffectFlags } from './effect-flags.ts';
import {
  addMaskFlags,
  addModelFlags,
  addSettingFlags,
  choiceOption,
  givenFlags,
  modelFlagsOf,
  valueOption,
} from './flags.ts';
import { expandPatterns } from './patterns.ts';

const { kinds: KINDS, bakeUvSet, bakeMaterial, vertex, eachPlace, ...HOW_TO_BAKE } = BAKE_SETTINGS;
const PICTURE_SETTINGS = {
  ...VIEW_SETTINGS,
  ...SHOT_SETTINGS,
  ...LOOK_SETTINGS,
  ...MASK_SETTINGS,
  ...BAKE_SWITCH,
  ...EXPORT_SETTINGS,
};

const COMMANDS = new Map([
  ['view', addView],
  ['info', addInfo],
  ['convert', addConvert],
  ['bake', addBake],
  ['mask', addMask],
  ['render', addRender],
  ['check', addCheck],
  ['effect', addEffectCommands],
]);

/** Every command and flag, or only the command that `firstWord` names. A command's code is loaded only when it runs. */
export function createProgram(firstWord = ''): Command {
  const program = new Command('drydock')
    .description(`${description}.\nWith no command, it opens the files that follow, or the sample ship.`)
    .version(version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand('help [command]', "print a command's flags and examples")
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace(/^\[options\] ?/, '')}`,
    })
    .hook('preSubcommand', refuseUnknownCommand)
    .exitOverride();
  addExamples(program, ['ship.ase', 'convert ship.ase -o build/ship.bin --ao', 'help convert']);
  const named = COMMANDS.get(firstWord);
  for (const add of named ? [named] : COMMANDS.values()) add(program);
  return program;
}

function addView(program: Command): void {
  const command = addCommand(program, 'view [paths...]', {
    summary: 'open models or folders, and show every save',
    details: 'An effect among the paths is drawn on the model.',
    examples: ['ship.ase --skybox space', 'view art/ --browser'],
    isDefault: true,
  })
    .option('--browser', 'use the browser, and print the address')
    .option('--no-open', 'do not start the browser')
    .option('--self-test', 'check that this installation draws, reloads and bakes, then exit')
    .addOption(
      valueOption(
        'port',
        numberKind(0, 65535, true),
        'the port for the browser (default: the last one, if it is free)',
      ),
    )
    .action(async (paths: string[]) =>
      (await import('./view.ts')).view(await expandPatterns(paths), command.opts(), modelFlagsOf(command)),
    );
  addPictureFlags(command);
}

function addInfo(program: Command): void {
  const command = addCommand(program, 'info <file>', {
    summary: 'count what a model holds, and list its maps',
    examples: ['info ship.ase --json'],
  })
    .option('--json', 'print JSON')
    .action(async (file: string) => (await import('./info.ts')).runInfo(file, givenFlags(command)));
  addModelFlags(command);
}

function addConvert(program: Command): void {
  const command = addCommand(program, 'convert <inputs...>', {
    summary: 'write models as .bin or GLB, for the engine',
    details: 'A folder is mirrored into the output, and what is up to date is skipped.',
    examples: ['convert ship.ase -o build/ship.bin --ao', 'convert art/ -o build/ --to glb --watch'],
    output: ['path', 'a .bin, a .glb or a folder'],
  })
    .option('--watch', 'keep the output current')
    .option('--depfile <file>', 'list what each output was made from, for Make or Ninja')
    .action(async (inputs: string[]) =>
      (await import('./convert.ts')).runConvert(await expandPatterns(inputs), givenFlags(command)),
    );
  addModelFlags(command);
  addSettingFlags(command, 'Export:', { ...EXPORT_SETTINGS, variant: LOOK_SETTINGS.variant });
  addPaintFlags(command);
  addSettingFlags(command, 'Bake:', { ...BAKE_SWITCH, bake: { ...KINDS, initial: 'none' }, vertex, eachPlace });
  addBakeFlags(command);
}

function addBake(program: Command): void {
  const command = addCommand(program, 'bake <model>', {
    summary: 'bake ambient occlusion, normals and other maps into PNGs',
    details: "A distance is in model units, or a share of the model's diagonal such as 10%, or inf.",
    examples: [
      'bake ship.ase -o ao.png --size 2048',
      'bake ship_low.obj --high ship_high.obj --kind normal,ao -o maps/',
    ],
    output: ['path', 'a PNG, or a folder for several maps'],
  }).action(async (model: string) => (await import('./bake.ts')).runBake(model, givenFlags(command)));
  addModelFlags(command);
  addSettingFlags(command, 'Bake:', { kind: KINDS });
  addBakeFlags(command);
}

function addMask(program: Command): void {
  const command = addCommand(program, 'mask <model>', {
    summary: 'write the mask of the team colours as a PNG',
    details: 'The neutral base colour goes beside it, and a folder also gets shaders for Godot, Unity and Unreal.',
    examples: ['mask ship.ase -o masks/ --primary-from 200,100,50'],
    output: ['path', 'a PNG, or a folder'],
  }).action(async (model: string) => (await import('./mask.ts')).runMask(model, givenFlags(command)));
  addModelFlags(command);
  addPaintFlags(command);
  addSettingFlags(command, 'The bake for auto dirt:', SHARED_WITH_BAKE);
}

function addRender(program: Command): void {
  const command = addCommand(program, 'render <models...>', {
    summary: 'draw models as the window does',
    details: 'It needs Chrome, Chromium or Edge.',
    examples: ['render ship.ase -o ship.png --camera top --primary 40,160,90'],
    output: ['path', "a PNG, a turntable's .webp, or a folder for NAME.png"],
  })
    .addOption(new Option('--size <WxH>', 'in pixels').argParser(parseSize).default([1024, 768], '1024x768'))
    .option('--transparent', 'leave out the background')
    .addOption(liveryOption())
    .option('--livery-sheet', 'draw a grid of its liveries at three levels of dirt')
    .addOption(
      valueOption(
        'turntable',
        TURNTABLE_FRAMES,
        'go round in so many frames: an animated .webp, or NAME.001.png and on in a folder',
      ).conflicts('liverySheet'),
    )
    .action(async (models: string[]) =>
      (await import('./render.ts')).render(
        await expandPatterns(models),
        command.opts(),
        modelFlagsOf(command, PICTURE_SETTINGS),
      ),
    );
  addPictureFlags(command);
}

function addCheck(program: Command): void {
  const command = addCommand(program, 'check <paths...>', {
    summary: 'report problems, and models that are over budget',
    details: 'A folder is checked with all that is under it. The exit status is 1 if a file fails.',
    examples: ['check art/ --json', 'check art/ --max-triangles 5000 --max-texture-memory 64MB --ignore t-junction'],
  })
    .option('--json', 'print JSON')
    .option('--strict', 'fail on warnings too')
    .action(async (paths: string[]) =>
      (await import('./check.ts')).runCheck(await expandPatterns(paths), givenFlags(command)),
    );
  addChooseFlag(command);
  const { textureSizeBudget, ignore, ...budgets } = BUDGET_SETTINGS;
  addSettingFlags(command, 'Budgets and rules:', { ...budgets, maxTextureSize: textureSizeBudget, ignore });
  addModelFlags(command);
}

function addPictureFlags(command: Command): void {
  addModelFlags(command);
  addSettingFlags(command, 'View:', { ...VIEW_SETTINGS, ...SHOT_SETTINGS });
  addSettingFlags(command, 'Livery and light:', { ...LOOK_SETTINGS, ...BAKE_SWITCH });
  addSettingFlags(command, 'Export, which the optimized view draws:', EXPORT_SETTINGS);
  addMaskFlags(command);
  addEffectFlags(command);
}

const liveryOption = (): Option => new Option('--livery <name>', "use one of the model's saved liveries");

function addPaintFlags(command: Command): void {
  command.addOption(liveryOption().helpGroup('Livery:'));
  addSettingFlags(command, 'Livery:', LIVERY_SETTINGS);
  addMaskFlags(command);
}

function addBakeFlags(command: Command): void {
  addSettingFlags(command, 'Bake:', { ...HOW_TO_BAKE, uvSet: bakeUvSet, material: bakeMaterial });
  command
    .optionsGroup('Bake:')
    .option('--raw', 'the plain definition, with no margin and no corrections')
    .addOption(valueOption('threads', THREADS, 'how many threads to use (default: all cores)'))
    .addOption(choiceOption('device', DEVICE.options, 'where to trace', 'auto, whichever is faster'));
}

function parseSize(text: string): [number, number] {
  const size = parsePictureSize(text);
  if (!size) throw new InvalidArgumentError(`It must be ${PICTURE_SIZE_EXPECTS}.`);
  return size;
}
