import { join } from 'pathe';
import { hasErrors, InputError } from '../../core/diagnostic.ts';
import { buildEffect } from '../../core/effects/binary/build.ts';
import { EFFECT_LIMITS } from '../../core/effects/limits.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { isSameFile, writeOutputs, type Output } from '../../pipeline/files/write-output.ts';
import { absolute } from './flags.ts';
import { printable, report, reportFailure, shortPath, usageError } from './terminal.ts';

interface BuildOptions {
  output: string;
  data?: string;
  root?: string;
  scheme?: string;
  platform?: string;
}

export async function buildBinaryEffect(source: string, options: BuildOptions): Promise<void> {
  const { data, scheme, platform } = options;
  const root = options.root && absolute(options.root);
  const [file, output] = [absolute(source), absolute(options.output)];
  if (isSameFile(file, output)) throw usageError('the output would replace the source');
  try {
    const files = new DiskFiles();
    const choices = { ...(scheme && { scheme }), ...(platform && { platform }) };
    const built = buildEffect(
      files.read(file, EFFECT_LIMITS.fileBytes),
      { file, files, root, choices },
      data !== undefined,
    );
    report(built.diagnostics);
    if (hasErrors(built.diagnostics)) return;
    const shaders =
      data === undefined ? [] : built.shaders.map(({ path, text }) => ({ path: join(absolute(data), path), text }));
    const clash = shaders.find(({ path }) => [file, ...built.inputs].some((input) => isSameFile(input, path)));
    if (clash) throw new InputError('--data would replace this source: name another folder', { file: clash.path });

    await writeOutputs([...shaders.map(({ path, text }): Output => [path, text]), [output, built.bytes]]);
    const why = built.scheme.reason ? `, guessed because ${built.scheme.reason}; --scheme overrules it` : '';
    console.error(printable(`The state is ${built.state} in the ${built.scheme.taken} scheme${why}.`));
    if (shaders.length > 0) console.error(`The shaders are preprocessed for ${built.platform}.`);
    for (const path of [output, ...shaders.map((shader) => shader.path)]) console.log(printable(shortPath(path)));
  } catch (error) {
    reportFailure(error, file);
  }
}
