import { hasErrors, InputError } from '../../core/diagnostic.ts';
import { decode, encode, isBytecode } from '../../core/effects/agal/assembly/bytecode.ts';
import { disassemble } from '../../core/effects/agal/assembly/disassemble.ts';
import { validate } from '../../core/effects/agal/assembly/validate.ts';
import { readPrograms } from '../../core/effects/agal/read-programs.ts';
import { EFFECT_LIMITS } from '../../core/effects/limits.ts';
import type { StageName } from '../../core/shaders/program.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { writeOutputs } from '../../pipeline/files/write-output.ts';
import { printPaths, report } from './terminal.ts';

export async function assembleAgal(source: string, flags: { output: string; stage?: StageName }): Promise<void> {
  const [file, output] = [absolute(source), absolute(flags.output)];
  const { shaders, diagnostics } = readPrograms(new DiskFiles().read(file, EFFECT_LIMITS.fileBytes), file);
  const problems = hasErrors(diagnostics) ? diagnostics : [...diagnostics, ...validate(shaders, file)];
  report(problems);
  if (hasErrors(problems)) return;
  const wanted = shaders.filter(({ stage }) => stage === (flags.stage ?? stage));
  if (wanted.length === 0) throw new InputError(`the file has no ${flags.stage} program`, { file });
  await writeOutputs([{ path: output, data: Uint8Array.from(encode(wanted).bytes), isNamed: true }], { reads: [file] });
  printPaths([output]);
}

export function disassembleAgal(path: string): void {
  const file = absolute(path);
  const bytes = new DiskFiles().read(file, EFFECT_LIMITS.fileBytes);
  if (!isBytecode(bytes)) throw new InputError('this is not AGAL bytecode', { file });
  console.log(decode(bytes, file).flatMap(disassemble).join('\n'));
}
