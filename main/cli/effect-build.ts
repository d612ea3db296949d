import { hasErrors } from '../../core/diagnostic.ts';
import { buildEffect } from '../../core/effects/binary/build.ts';
import { EFFECT_LIMITS } from '../../core/effects/limits.ts';
import { join } from '../../core/files/paths.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { withMark } from '../../pipeline/files/marks.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { writeOutputs } from '../../pipeline/files/write-output.ts';
import { printable, printPaths, report, reportFailure } from './terminal.ts';

interface BuildOptions {
  output: string;
  data?: string;
  root?: string;
  scheme?: string;
  platform?: string;
  force?: boolean;
}

export async function buildBinaryEffect(source: string, options: BuildOptions): Promise<void> {
  const { data, scheme, platform, force } = options;
  const root = options.root && absolute(options.root);
  const [file, output] = [absolute(source), absolute(options.output)];
  try {
    const files = new DiskFiles();
    const choices = { ...(scheme && { scheme }), ...(platform && { platform }) };
    const bytes = files.read(file, EFFECT_LIMITS.fileBytes);
    const built = buildEffect(bytes, { file, files, root, choices }, data !== undefined);
    report(built.diagnostics);
    if (hasErrors(built.diagnostics)) return;
    const shaders =
      data === undefined
        ? []
        : built.shaders.map(({ path, text }) => ({ path: join(absolute(data), path), data: withMark('code', text) }));
    const reads = files.dependencies.keys();
    await writeOutputs([...shaders, { path: output, data: built.bytes, isNamed: true }], { reads, force });
    const why = built.scheme.reason ? `, guessed because ${built.scheme.reason}; --scheme overrules it` : '';
    console.error(printable(`The state is ${built.state} in the ${built.scheme.taken} scheme${why}.`));
    if (shaders.length > 0) console.error(`The shaders are preprocessed for ${built.platform}.`);
    printPaths([output, ...shaders.map((shader) => shader.path)]);
  } catch (error) {
    reportFailure(error, file);
  }
}
