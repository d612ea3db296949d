import { type Command, Option } from 'commander';
import { SCHEMES } from '../../core/effects/binary/states.ts';
import { choiceKind } from '../../core/settings/kinds.ts';
import { addChooseFlag } from './effect-flags.ts';
import { valueOption } from './flags.ts';

/** The commands under `drydock effect`. */
export function addEffectCommands(effect: Command): void {
  const builder = effect
    .command('build <source>')
    .description('write a Lua effect as a binary one')
    .requiredOption('-o, --output <file>', 'the binary effect to write')
    .option('--data <folder>', 'also write its two shaders there, preprocessed')
    .addOption(valueOption('scheme', choiceKind(SCHEMES), `the state bits: ${SCHEMES.join(', ')} (default: a guess)`))
    .addOption(
      valueOption('platform', choiceKind(['gl', 'd3d']), 'for --data: gl or d3d (default: gl, if it is there)'),
    )
    .option('--root <folder>', 'the asset root: shaders are looked for inside it')
    .action(async (file: string) => (await import('./effect-build.ts')).buildBinaryEffect(file, builder.opts()));

  const exporter = addChooseFlag(effect.command('export <file[#name]>'))
    .description('write each pass as GLSL ES 3.00, and a module that makes the three.js materials')
    .requiredOption('-o, --output <folder>', 'the folder to write into')
    .option('--root <folder>', 'the asset root: sources are looked for inside it')
    .action(async (file: string) => (await import('./effect-export.ts')).exportEffects(file, exporter.opts()));

  const assembler = effect
    .command('assemble <file>')
    .description('check AGAL text and write its bytecode: the vertex program, then the fragment program')
    .requiredOption('-o, --output <file>', 'the file to write')
    .addOption(new Option('--stage <stage>', 'write only this program').choices(['vertex', 'fragment']))
    .action(async (file: string) => (await import('./effect-agal.ts')).assembleAgal(file, assembler.opts()));

  effect
    .command('disassemble <file>')
    .description('print AGAL bytecode as text')
    .action(async (file: string) => (await import('./effect-agal.ts')).disassembleAgal(file));

  const palette = effect
    .command('slot-palette')
    .description("write the slot machine's swatches for Photoshop and GIMP, and its widget gradient")
    .requiredOption('-o, --output <folder>', 'the folder to write into')
    .action(async () => (await import('./effect-slot-palette.ts')).writeSlotPalette(palette.opts()));
}
