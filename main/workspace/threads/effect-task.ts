import { asWarning, hasErrors, type Diagnostic } from '../../../core/diagnostic.ts';
import type { Effect, EffectContext } from '../../../core/effects/effect.ts';
import { LIMITS } from '../../../core/limits.ts';
import { decodeText } from '../../../core/text/scanner.ts';
import { statOf, type DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { openEffects, openMeshEffects, pickEffect } from '../../../pipeline/open/open-effect.ts';

/** An effect file, or a mesh whose materials make an effect. */
export interface EffectSource {
  file: string;
  root?: string;
  meshMaterials?: string[];
}

export interface EffectRequest extends EffectSource {
  name?: string;
  choices: Record<string, string>;
}

export interface EffectReading {
  /** As much as can be drawn. A mesh with plain materials needs none. */
  effect?: Effect;
  /** Errors kept all or some of it from being drawn. */
  isBroken: boolean;
  /** Of all that the file holds. */
  names: string[];
  diagnostics: Diagnostic[];
}

const MOST_QUOTED = 200;

export async function readEffect(request: EffectRequest, files: DiskFiles): Promise<EffectReading> {
  const { file, root, name, choices, meshMaterials } = request;
  const context = { file, root, choices, files, only: { name } };
  const reading = await (meshMaterials ? readFromMesh(meshMaterials, context) : readFromFile(name, context));
  return { ...reading, diagnostics: withSourceLines(reading.diagnostics, files) };
}

async function readFromFile(name: string | undefined, context: EffectContext): Promise<EffectReading> {
  const opened = await openEffects(context);
  const { effect, diagnostics } = pickEffect(opened, context.file, name);
  return { effect, diagnostics, isBroken: !effect, names: opened.names ?? opened.effects.map((each) => each.name) };
}

/** The ship shader stands in for a material that has errors, so those are only warnings. */
async function readFromMesh(materials: string[], context: EffectContext): Promise<EffectReading> {
  const { effects, diagnostics } = await openMeshEffects(materials, context);
  return {
    effect: effects.at(0),
    diagnostics: diagnostics.map(asWarning),
    isBroken: hasErrors(diagnostics),
    names: effects.map((each) => each.name),
  };
}

/** Only from a file that was read as a source, and not from one that a `#line` merely names. */
function withSourceLines(diagnostics: Diagnostic[], files: DiskFiles): Diagnostic[] {
  const named = new Set(diagnostics.filter(({ line }) => line !== undefined).map(({ file }) => file));
  const sources = [...named].filter((file) => files.dependencies.has(file) && statOf(file)?.isFile());
  const lines = new Map(
    sources.map((file) => [file, decodeText(files.read(file, LIMITS.textBytes)).split(/\r\n?|\n/)]),
  );
  return diagnostics.map((problem) => {
    const text = lines.get(problem.file)?.[(problem.line ?? 0) - 1];
    return text === undefined ? problem : { ...problem, sourceLine: text.slice(0, MOST_QUOTED) };
  });
}
