import { stemOf } from '../../files/paths.ts';
import { asWarning, hasErrors, warning } from '../../diagnostic.ts';
import { compilingOnce } from '../../shaders/compile-once.ts';
import { placeOf } from '../../shaders/preprocessor/tokens.ts';
import { Problems } from '../../shaders/problems.ts';
import { Allowance } from '../../shaders/runaway.ts';
import { ContentTrees } from '../content-trees.ts';
import type { Effect, EffectContext, EffectFile, Failure, Technique } from '../effect.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import { bufferTargets } from '../scene-buffers.ts';
import { Binding } from './binding.ts';
import { chooseHost } from './choices.ts';
import { Globals } from './globals.ts';
import { hasRowVectors } from './numbers.ts';
import { buildTechnique } from './passes.ts';
import type { Reading } from './reading.ts';
import { readSource } from './source.ts';
import type { TechniqueSyntax } from './syntax.ts';
import { Textures } from './textures.ts';

const TRANSPARENCY = { source: 'source-alpha', destination: 'one-minus-source-alpha' } as const;
const PREPARES = /^clear(?!_?coat)|stencil_?mask/i;

/** Reads a Direct3D 9 or CgFX effect, or a snippet of HLSL with no technique. */
export function readFx(bytes: Uint8Array, context: EffectContext): EffectFile {
  const { file } = context;
  const [trees, problems] = [new ContentTrees(context), new Problems()];
  const syntax = readSource(bytes, file, trees, problems);
  const { diagnostics } = problems;
  if (!syntax) return { effects: [], diagnostics };

  const warn: Reading['warn'] = (message, place) => diagnostics.push(warning(message, placeOf(place)));
  const globals = new Globals(syntax.declarations);
  const choices = chooseHost(syntax, globals, context);
  const [view, back, output = '0'] = choices.map(({ taken }) => taken);
  const usesDefaults = syntax.tokens.some(({ text, file: from }) => text === 'DoDefault' && from === file);
  const reading: Reading = {
    file,
    syntax,
    globals,
    diagnostics,
    warn,
    output: Number(output),
    compile: compilingOnce(),
    allowed: { passes: new Allowance(EFFECT_LIMITS.passes), commands: new Allowance(EFFECT_LIMITS.scriptCommands) },
    binding: new Binding(globals, {
      hasRowVectors: hasRowVectors(syntax.tokens, globals),
      skill: usesDefaults ? 0 : 1,
    }),
    textures: new Textures(globals, trees, warn),
    conventions: { hasZeroToOneDepth: true, hasVDown: true, isLeftHanded: view === 'left' },
    host: {
      back: back === 'cw' ? 'cw' : 'ccw',
      blend: globals.variables.has('entSkin1') ? TRANSPARENCY : { source: 'one', destination: 'zero' },
    },
  };
  const { techniques, failures } = buildTechniques(reading, problems.hasErrors);
  const sorted = diagnostics.toSorted((a, b) => a.file.localeCompare(b.file) || (a.line ?? 0) - (b.line ?? 0));
  if (hasErrors(diagnostics)) return { effects: [], diagnostics: sorted };
  const effect: Effect = {
    name: stemOf(file),
    dialect: 'Direct3D effect',
    conventions: reading.conventions,
    techniques,
    parameters: reading.binding.binder.parameters,
    targets: [...reading.textures.targets.values(), ...bufferTargets(reading.binding.binder.parameters)],
    choices,
    sources: [...trees.sources.values()],
  };
  return { effects: [effect], failures, diagnostics: sorted };
}

/** As a host does, it passes over a technique that cannot be drawn, if there is another that can. */
function buildTechniques(reading: Reading, hasSyntaxErrors: boolean): { techniques: Technique[]; failures: Failure[] } {
  const { diagnostics, syntax } = reading;
  // After a syntax error, compiled code would only report its echoes. Assembly stands on its own.
  const isChecked = ({ passes }: TechniqueSyntax): boolean =>
    !hasSyntaxErrors || passes.some(({ states }) => states.some(({ value }) => value.kind === 'asm'));
  const failures: Failure[] = [];
  const techniques = syntax.techniques.filter(isChecked).flatMap((each) => {
    const start = diagnostics.length;
    const technique = buildTechnique(each, reading);
    if (!technique) failures.push({ path: [stemOf(reading.file), each.name], diagnostics: diagnostics.slice(start) });
    return technique ?? [];
  });
  if (techniques.length > 0 && !hasSyntaxErrors)
    for (const [at, problem] of diagnostics.entries())
      if (problem.code === 'unsupported')
        diagnostics[at] = { ...asWarning(problem), message: `${problem.message}, so its technique is left out` };
  // The first is shown at the start, and one that only prepares a buffer would show nothing.
  const rankOf = ({ name }: Technique): number => Number(PREPARES.test(name));
  return { techniques: techniques.toSorted((a, b) => rankOf(a) - rankOf(b)), failures };
}
