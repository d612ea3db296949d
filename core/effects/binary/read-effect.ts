import { hasErrors, InputError, warning, type Diagnostic } from '../../diagnostic.ts';
import { stemOf } from '../../files/paths.ts';
import { readLuaData, type LuaFile } from '../../lua/lua-data.ts';
import { kindOfLuaFile } from '../../lua/lua-kind.ts';
import { compileProgram } from '../../shaders/compile.ts';
import { didYouMean } from '../../suggest.ts';
import { NameBinder } from '../bind-by-name.ts';
import { ContentTrees } from '../content-trees.ts';
import type { Choice, Effect, EffectContext, EffectFile, Pass } from '../effect.ts';
import type { Description, PassDescription } from './description.ts';
import { readBinaryEffect, STATE_LABEL, writeBinaryEffect, type BinaryForm } from './layouts.ts';
import { describeLuaEffect } from './lua-effect.ts';
import { findEffectOf, hintsFrom } from './material.ts';
import { findBranches, PLATFORMS, type Branches, type Platform } from './platforms.ts';
import { chooseScheme, settleStates, describeFlags, renderStateOf, type Flags } from './states.ts';

/** Reads a Lua effect, a Lua material or a binary effect. */
export function readLuaOrBinaryEffect(bytes: Uint8Array, context: EffectContext): EffectFile {
  const { file, choices } = context;
  const diagnostics: Diagnostic[] = [];
  const trees = new ContentTrees(context);
  const material = kindOfLuaFile(bytes) === 'material' ? readLuaData(bytes, file) : undefined;
  const own = material ? findEffectOf(material, trees) : { file, bytes };
  const { description, lua } = describe(own.bytes, own.file, diagnostics);
  const luaFiles = [material, lua].filter((each) => each !== undefined);

  const branches = findBranches(description.passes, trees, ['d3d', 'gl']);
  const platform = choosePlatform([...branches.keys()], context, diagnostics);
  const { language, defines, conventions } = PLATFORMS[platform.taken];
  const pairs = branches.get(platform.taken) as Branches;
  const programs = pairs.flatMap(([vertex, fragment]) => {
    const compiled = compileProgram({
      vertex: { source: vertex.source, language, defines },
      fragment: { source: fragment.source, language, defines },
      conventions,
      include: trees.include,
    });
    diagnostics.push(...compiled.diagnostics);
    return compiled.program ?? [];
  });
  if (hasErrors(diagnostics)) {
    const other = platform.options.find((option) => option !== platform.taken);
    const hint = `this is the ${platform.taken} branch; --choose platform=${other} takes the other`;
    return { effects: [], diagnostics: [...diagnostics, ...(other ? [warning(hint, { file })] : [])] };
  }

  const shaders = [...trees.sources.values()];
  const scheme = chooseScheme(description, shaders, choices.scheme);
  const states = description.passes.map((pass) => settleStates(pass, scheme.taken, { file: own.file }, diagnostics));
  if (choices.scheme && choices.scheme !== scheme.taken) {
    const hint = didYouMean(choices.scheme, scheme.options);
    diagnostics.push(warning(`the scheme must be one of: ${scheme.options.join(', ')}${hint}`, { file }));
  }
  const depth = chooseDepth(description, states[0].flags, choices.depth);
  const targets = [...new Set(description.passes.flatMap(({ target }) => target ?? []))];
  const binder = new NameBinder({ ...hintsFrom(luaFiles, trees, diagnostics), targets });
  const passes = description.passes.map((pass, index): Pass => {
    const flags = { ...states[index].flags, ...(depth?.taken === 'on' && { depthTest: true, depthWrite: true }) };
    const { name, draws, target } = pass;
    return { name, draws, target, program: binder.bind(programs[index]), state: stateOf(pass, flags, index) };
  });
  const effect: Effect = {
    name: stemOf(file),
    dialect: material ? 'Lua material' : `${lua ? 'Lua' : 'binary'} effect`,
    conventions,
    techniques: [{ name: 'main', passes }],
    parameters: binder.parameters,
    targets: targets.map((name) => ({ name, scale: 1 })),
    choices: [scheme, platform, ...(depth ? [depth] : [])],
    sources: [...luaFiles.map(({ text, table, placeOf }) => ({ file: placeOf(table).file, text })), ...shaders],
    binary: binaryFormOf(description, states[0]),
  };
  return { effects: [effect], diagnostics };
}

function describe(
  bytes: Uint8Array,
  file: string,
  diagnostics: Diagnostic[],
): { description: Description; lua?: LuaFile } {
  const binary = readBinaryEffect(bytes);
  if (binary) {
    const [vertex, fragment] = [binary.vertex, binary.fragment].map((path) => ({ path, place: { file } }));
    const pass = { name: '0', vertex, fragment, states: binary.state ?? 0, draws: 'model' } as const;
    return { description: { passes: [pass], binary } };
  }
  if (bytes.includes(0) && !kindOfLuaFile(bytes))
    throw new InputError('no known layout of a binary effect fits this file', { file });
  const lua = readLuaData(bytes, file);
  return { description: describeLuaEffect(lua, diagnostics), lua };
}

function choosePlatform(
  options: Platform[],
  { file, choices }: EffectContext,
  diagnostics: Diagnostic[],
): Choice & { taken: Platform } {
  const taken = options.find((option) => option === choices.platform) ?? options[0];
  const reason = options.length === 1 ? 'the shaders have no other branch' : undefined;
  if (choices.platform && choices.platform !== taken)
    diagnostics.push(warning(`the shaders have no ${choices.platform} branch, so ${taken} is shown`, { file }));
  return { name: 'platform', label: 'Platform', options: options.toSorted(), taken, reason };
}

/** Effects from before EAE6320 reached 3D have a state of 0, which suits no solid model. */
function chooseDepth({ passes, extension }: Description, flags: Flags, wanted?: string): Choice | undefined {
  if (extension || flags.depthTest) return undefined;
  const choice = { name: 'depth', label: 'Depth test', options: ['off', 'on'] };
  const reason = `the effect ${passes[0].states === 0 ? 'has a state of 0' : 'does not turn it on'}, so far faces may cover near ones`;
  return wanted === 'on' ? { ...choice, taken: 'on' } : { ...choice, taken: 'off', reason };
}

function stateOf({ cull }: PassDescription, flags: Flags, index: number): Pass['state'] {
  const state = renderStateOf(flags);
  // A later pass must be able to draw on the surface that an earlier one drew.
  const depthTest = index > 0 && flags.depthTest ? 'less-equal' : state.depthTest;
  return { ...state, depthTest, cull: cull ?? state.cull };
}

function binaryFormOf(
  { passes: [{ vertex, fragment }], binary, extension }: Description,
  { byte, flags }: { byte: number; flags: Flags },
): BinaryForm | undefined {
  if (extension) return undefined;
  const { bytes, fields } = binary ?? writeBinaryEffect(byte, vertex.path, fragment.path);
  const explained = (label: string): string => (label === STATE_LABEL ? `${label}: ${describeFlags(flags)}` : label);
  return { bytes, fields: fields.map(({ label, length }) => ({ label: explained(label), length })) };
}
