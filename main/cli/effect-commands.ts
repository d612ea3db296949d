import type { Command } from 'commander';
import { addChooseFlag } from './effect-flags.ts';

/** The commands under `drydock effect`. */
export function addEffectCommands(effect: Command): void {
  const exporter = addChooseFlag(effect.command('export <file[#name]>'))
    .description('write each pass as GLSL ES 3.00, and a module that makes the three.js materials')
    .requiredOption('-o, --output <folder>', 'the folder to write into')
    .option('--root <folder>', 'the asset root: sources are looked for inside it')
    .action(async (file: string) => (await import('./effect-export.ts')).exportEffects(file, exporter.opts()));
}
