import { asWarning, type Diagnostic } from '../../../core/diagnostic.ts';
import type { Effect, Failure } from '../../../core/effects/effect.ts';
import { forListing } from '../../../core/effects/problems.ts';
import { LIMITS } from '../../../core/limits.ts';
import { memoize } from '../../../core/memoize.ts';
import { decodeText } from '../../../core/text/text-file.ts';
import { statOf, type DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { openEffects, openMeshEffects, pickEffect } from '../../../pipeline/open/open-effect.ts';

/** An effect file, or a mesh whose materials make an effect. */
export interface EffectSource {
  file: string;
  root?: string;
  folder?: string;
  meshMaterials?: string[];
}

export interface EffectRequest extends EffectSource {
  name?: string;
  choices: Record<string, string>;
}

export interface EffectReading {
  /** As much as can be drawn. A mesh with plain materials needs none. */
  effect?: Effect;
  /** With their errors, which are only warnings in `diagnostics` if something else can be drawn. */
  failures: Failure[];
  /** Of all that the file holds. */
  names: string[];
  diagnostics: Diagnostic[];
}

const MOST_QUOTED = 200;

export async function readEffect(request: EffectRequest, files: DiskFiles): Promise<EffectReading> {
  const { file, root, folder, name, choices, meshMaterials } = request;
  const context = { file, root, folder, choices, files, only: { name } };
  const opened = await (meshMaterials ? openMeshEffects(meshMaterials, context) : openEffects(context));
  // The ship shader stands in for a mesh's material that has errors, so those are only warnings.
  const { effect, diagnostics } = meshMaterials
    ? { effect: opened.effects.at(0), diagnostics: opened.diagnostics.map(asWarning) }
    : pickEffect(opened, file, name);
  const failures = effect || meshMaterials ? (opened.failures ?? []) : [{ path: [], diagnostics }];
  const quoted = quoting(files);
  return {
    effect,
    failures: failures.map((each) => ({ ...each, diagnostics: forListing(each.diagnostics, file).map(quoted) })),
    names: opened.names ?? opened.effects.map((each) => each.name),
    diagnostics: diagnostics.map(quoted),
  };
}

/** Adds a problem's line. Only from a file that was read as a source, and not from one that a `#line` merely names. */
function quoting(files: DiskFiles): (problem: Diagnostic) => Diagnostic {
  const linesOf = memoize((file: string) => decodeText(files.read(file, LIMITS.textBytes)).split(/\r\n?|\n/));
  return (problem) => {
    const { file, line } = problem;
    if (line === undefined || !files.dependencies.has(file) || !statOf(file)?.isFile()) return problem;
    const text: string | undefined = linesOf(file)[line - 1];
    return text === undefined ? problem : { ...problem, sourceLine: text.slice(0, MOST_QUOTED) };
  };
}
