import { extensionOf } from '../../core/files/paths.ts';
import { outputIn } from '../../pipeline/convert/plan-jobs.ts';
import { namesFolder } from '../../pipeline/files/names-folder.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { UsageError } from '../../pipeline/library/errors.ts';

/** Pairs each input with its output: the one file named, or `NAME.png` in a folder. */
export function pairWithPictures(
  inputs: string[],
  output: string,
  fileFormat: 'png' | 'webp',
): [input: string, output: string][] {
  const paths = [...new Set(inputs.map(absolute))];
  const target = absolute(output);
  if (!namesFolder(output)) {
    if (extensionOf(target) !== fileFormat)
      throw new UsageError(`the output must end in .${fileFormat}, or be a folder`);
    if (paths.length > 1) throw new UsageError('with several inputs, the output must be a folder');
    return [[paths[0], target]];
  }

  const taken = new Map<string, string>();
  return paths.map((path) => {
    const named = outputIn(target, { path }, 'png');
    const rival = taken.get(named.toLowerCase());
    if (rival !== undefined) throw new UsageError(`${rival} and ${path} would both be written to ${named}`);
    taken.set(named.toLowerCase(), path);
    return [path, named];
  });
}

/** `NAME.001.png` for the first frame of `NAME.png`. */
export function framePath(picture: string, frame: number): string {
  return picture.replace(/png$/, `${String(frame + 1).padStart(3, '0')}.png`);
}
