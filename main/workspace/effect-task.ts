import { asWarning, hasErrors, type Diagnostic } from '../../core/diagnostic.ts';
import type { Effect } from '../../core/effects/effect.ts';
import { LIMITS } from '../../core/limits.ts';
import { decodeText } from '../../core/text/scanner.ts';
import { statOf, type DiskFiles } from '../files/disk-files.ts';
import { openEffects, openWornEffects, pickEffect } from '../jobs/open-effect.ts';

export interface EffectRequest {
  file: string;
  root?: string;
  name?: string;
  choices: Record<string, string>;
  /** When the file is an OGRE mesh: the names of its materials, which then make the effect. */
  worn?: string[];
}

export interface EffectReading {
  /** Absent when it has errors, or when a mesh needs none. */
  effect?: Effect;
  /** Some of a mesh's materials have errors. The ship shader can stand in, so they are given as warnings. */
  isPartial: boolean;
  /** Of all that the file holds. */
  names: string[];
  diagnostics: Diagnostic[];
}

const MOST_QUOTED = 200;

export async function readEffect(
  { file, root, name, choices, worn }: EffectRequest,
  files: DiskFiles,
): Promise<EffectReading> {
  const context = { file, root, choices, files, only: { name } };
  const opened = await (worn ? openWornEffects(worn, context) : openEffects(context));
  const { effect, diagnostics } = worn
    ? { effect: opened.effects.at(0), diagnostics: opened.diagnostics.map(asWarning) }
    : pickEffect(opened, file, name);
  const lines = new Map<string, string[]>();
  const quoted = diagnostics.map((problem): Diagnostic => {
    // Only a file that was read as a source, and not one that a `#line` merely names.
    if (problem.line === undefined || !files.dependencies.has(problem.file) || !statOf(problem.file)?.isFile())
      return problem;
    if (!lines.has(problem.file))
      lines.set(problem.file, decodeText(files.read(problem.file, LIMITS.textBytes)).split(/\r\n?|\n/));
    return { ...problem, sourceLine: lines.get(problem.file)?.[problem.line - 1]?.slice(0, MOST_QUOTED) };
  });
  const isPartial = worn !== undefined && hasErrors(opened.diagnostics);
  return { effect, isPartial, names: opened.names ?? opened.effects.map((each) => each.name), diagnostics: quoted };
}
