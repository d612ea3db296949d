import { type Diagnostic, hasErrors, warning } from '../../diagnostic.ts';
import type { SourceText } from '../../shaders/program.ts';
import type { EffectFile } from '../effect.ts';
import { encode } from './assembly/bytecode.ts';
import type { ShaderPair } from './assembly/instruction.ts';
import { nameOf } from './assembly/registers.ts';
import { validate } from './assembly/validate.ts';
import { bind } from './binding/bind.ts';
import type { Notes } from './binding/notes.ts';
import { STAGE3D, translate } from './translate.ts';

function unseenOutputs({ fragment }: ShaderPair): Diagnostic[] {
  return fragment.instructions.flatMap(({ destination }) =>
    destination?.bank.kind === 'output' && destination.number > 0
      ? [warning(`only oc is shown, and not ${nameOf(destination)}`, destination.place)]
      : [],
  );
}

/** Checks, binds and translates a pair of programs. */
export function lower(name: string, shaders: ShaderPair, notes: Notes, sources: SourceText[]): EffectFile {
  const both = [shaders.vertex, shaders.fragment];
  const diagnostics = [...validate(both, sources[0].file), ...unseenOutputs(shaders)];
  if (hasErrors(diagnostics)) return { effects: [], diagnostics };
  const bindings = bind(shaders, notes, diagnostics);
  if (hasErrors(diagnostics)) return { effects: [], diagnostics };
  const { state, draws, parameters } = bindings;
  const pass = { name: 'main', program: translate(shaders, bindings), state, draws };
  const effect = {
    name,
    dialect: `AGAL ${shaders.vertex.version}`,
    conventions: STAGE3D,
    techniques: [{ name: 'main', passes: [pass] }],
    parameters,
    targets: [],
    choices: [],
    sources,
    binary: encode(both),
  };
  return { effects: [effect], diagnostics };
}
