import type { Command } from 'commander';
import { SCHEMES } from '../../core/effects/binary/states.ts';
import { addCommand } from './add-command.ts';
import { addChooseFlag } from './effect-flags.ts';
import { choiceOption, rootOption } from './flags.ts';

/** `drydock effect`, and the commands under it. */
export function addEffectCommands(program: Command): void {
  const effect = addCommand(program, 'effect', {
    summary: 'build and export shader effects',
    details: 'To see an effect, open it: with a model, or alone on the sample ship.',
    examples: ['effect export fog.agal -o out/'],
  }).helpCommand('help [command]', "print a command's flags and examples");

  const exporter = addCommand(effect, 'export <file[#name]>', {
    summary: 'write effects as GLSL ES 3.00 and three.js modules',
    details: 'Without a name, it writes each effect of the file that compiles.',
    examples: ['effect export fog.agal -o out/', 'effect export "Fleet.material#Fleet/Hull" -o out/'],
    output: ['folder', 'the folder to write into'],
  })
    .addOption(rootOption('sources'))
    .action(async (file: string) => (await import('./effect-export.ts')).exportEffects(file, exporter.opts()));
  addChooseFlag(exporter);

  const builder = addCommand(effect, 'build <source>', {
    summary: 'write a Lua effect as a binary one',
    examples: ['effect build glow.effect -o data/Effects/glow.effect --data data'],
    output: ['file', 'the binary effect to write'],
  })
    .option('--data <folder>', 'also write its two shaders there, preprocessed')
    .addOption(choiceOption('scheme', SCHEMES, 'the layout of the state bits', 'a guess'))
    .addOption(choiceOption('platform', ['gl', 'd3d'], 'what --data preprocesses for', 'gl, if it is there'))
    .addOption(rootOption('shaders'))
    .action(async (file: string) => (await import('./effect-build.ts')).buildBinaryEffect(file, builder.opts()));

  const assembler = addCommand(effect, 'assemble <file>', {
    summary: 'check AGAL text and write its bytecode',
    details: 'The vertex program comes first, then the fragment program.',
    examples: ['effect assemble fog.agal -o fog.bytes'],
    output: ['file', 'the file to write'],
  })
    .addOption(choiceOption('stage', ['vertex', 'fragment'], 'write only one program', 'both'))
    .action(async (file: string) => (await import('./effect-agal.ts')).assembleAgal(file, assembler.opts()));

  addCommand(effect, 'disassemble <file>', {
    summary: 'print AGAL bytecode as text',
    examples: ['effect disassemble fog.bytes'],
  }).action(async (file: string) => (await import('./effect-agal.ts')).disassembleAgal(file));

  const palette = addCommand(effect, 'slot-palette', {
    summary: "write the slot machine's swatches and gradient",
    details: 'They are for painting its skins in Photoshop or GIMP.',
    examples: ['effect slot-palette -o swatches'],
    output: ['folder', 'the folder to write into'],
  }).action(async () => (await import('./effect-slot-palette.ts')).writeSlotPalette(palette.opts()));
}
