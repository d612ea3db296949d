import type { Diagnostic, Place } from '../../diagnostic.ts';
import type { Compiled, CompileRequest } from '../../shaders/compile-request.ts';
import type { Conventions } from '../../shaders/conventions.ts';
import type { Allowance } from '../../shaders/runaway.ts';
import type { Binding } from './binding.ts';
import type { Globals } from './globals.ts';
import type { HostStates } from './render-state.ts';
import type { EffectSyntax } from './syntax.ts';
import type { Textures } from './textures.ts';

/** What all the passes of a file share. */
export interface Reading {
  file: string;
  syntax: EffectSyntax;
  globals: Globals;
  binding: Binding;
  textures: Textures;
  conventions: Conventions;
  host: HostStates;
  /** Which colour of a pixel shader is shown, where no script says. */
  output: number;
  /** How many more passes its techniques may draw, and how many commands its scripts may run. */
  allowed: Record<'passes' | 'commands', Allowance>;
  compile: (request: CompileRequest) => Compiled;
  diagnostics: Diagnostic[];
  warn: (message: string, place: Place) => void;
}
