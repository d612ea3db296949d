import { asWarning, InputError, warning, type Diagnostic } from '../../diagnostic.ts';
import { stopRunaway } from '../../shaders/runaway.ts';
import { NameBinder } from '../bind-by-name.ts';
import type { Choice, Effect, EffectFile, Failure, Technique } from '../effect.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import { attempt } from '../problems.ts';
import { bufferTargets, withBufferPasses } from '../scene-buffers.ts';
import { bindPass, iterationsOf } from './bind-pass.ts';
import { compilePass, CONVENTIONS, type CompiledPass, type PassDescription } from './compile-pass.ts';
import { resolveObject, type Warn } from './inherit.ts';
import { Programs } from './programs.ts';
import { Properties, warnOfUnknownWords } from './properties.ts';
import type { Resources } from './resources.ts';
import { childrenOf, impliedObject, nameOf, propertyIn, valuesIn, type Statement } from './script.ts';
import { stateOf } from './states.ts';
import { reflectanceOf } from './reflectance.ts';
import { readUnit } from './texture-units.ts';

const SCENE = 'scene';

/** A material as an effect with each technique that can be drawn. Faults of the others are then only warnings. */
export function lowerMaterial(
  script: Statement,
  resources: Resources,
  taken: Record<string, string>,
  binder = new NameBinder(),
): EffectFile {
  const diagnostics: Diagnostic[] = [];
  const warn: Warn = (message, place) => diagnostics.push(warning(message, place));
  const material = resolveObject(script, resources, warn);
  const allPasses = childrenOf(material, 'technique').flatMap((technique) => childrenOf(technique, 'pass'));
  const drawings = allPasses.reduce((sum, pass) => sum + iterationsOf(pass), 0);
  stopRunaway(EFFECT_LIMITS.passes, drawings, script.place);
  warnOfUnknownWords(material, warn);
  const programs = new Programs(resources, warn);
  programs.note(script);
  const techniques: Technique[] = [];
  const choices: Choice[] = [];
  const failures: Failure[] = [];
  const faults: Diagnostic[] = [];

  const lowerTechnique = (block: Statement, name: string, own: Diagnostic[]): void => {
    const described = childrenOf(block, 'pass').map((pass) => describePass(pass, material, resources, warn));
    if (described.length === 0) throw new InputError('this technique has no pass', block.place);
    const mayCoverScreen = described.every(isLikeCompositor);
    const isOnScreen = mayCoverScreen && taken.draws !== 'model';
    const passes: CompiledPass[] = [];
    for (const [number, pass] of described.entries()) {
      for (const { stage, isEmpty } of pass.units) if (isOnScreen && isEmpty) stage.texture.target = SCENE;
      const path = [nameOf(script), name, String(number)];
      const { compiled, ...found } = compilePass({ ...pass, isOnScreen }, programs, taken.language, path);
      (compiled ? diagnostics : own).push(...found.diagnostics);
      if (!compiled) return;
      failures.push(...found.failures);
      programs.note(pass.properties.block);
      passes.push(compiled);
    }
    const lastAdding = passes.findLastIndex(({ properties }) => stateOf(properties).blend?.destination === 'one');
    const bound = passes.flatMap((pass, number) => bindPass(pass, number, binder, number < lastAdding));
    if (techniques.length === 0) choices.push(...choicesOf(passes, mayCoverScreen));
    techniques.push({
      name,
      passes: withUniqueNames(withBufferPasses(bound, binder, CONVENTIONS)),
      isPostProcess: isOnScreen || undefined,
    });
  };

  const blocks = childrenOf(material, 'technique').map((block, number) => ({
    block,
    name: nameOf(block) || String(number),
  }));
  // OGRE gives an empty material one pass with every default.
  const usual = impliedObject('technique', script.place, impliedObject('pass', script.place));
  if (blocks.length === 0) blocks.push({ block: usual, name: '0' });
  const ordered = blocks.toSorted((a, b) => Number(isSpecial(a.block)) - Number(isSpecial(b.block)));
  for (const { block, name } of withUniqueNames(ordered)) {
    const own: Diagnostic[] = [];
    attempt(script.place.file, own, () => lowerTechnique(block, name, own));
    if (own.length > 0) failures.push({ path: [nameOf(script), name], diagnostics: own });
    faults.push(...own);
  }
  if (techniques.length === 0) return { effects: [], diagnostics: [...faults, ...diagnostics] };

  const effect: Effect = {
    name: nameOf(script),
    dialect: 'OGRE material',
    conventions: CONVENTIONS,
    techniques,
    parameters: binder.parameters,
    targets: techniques.some(({ isPostProcess }) => isPostProcess)
      ? [{ name: SCENE, scale: 1, holdsScene: true }, ...bufferTargets(binder.parameters)]
      : [],
    choices,
    sources: [...programs.sources.values()],
  };
  for (const failure of faults.filter(({ severity }) => severity === 'error'))
    diagnostics.push({
      ...asWarning(failure),
      message: `${failure.message} (so a technique of "${effect.name}" is left out)`,
    });
  return { effects: [effect], failures, diagnostics };
}

function describePass(pass: Statement, material: Statement, resources: Resources, warn: Warn): PassDescription {
  const properties = new Properties(pass, warn);
  const units = childrenOf(pass, 'texture_unit').map((unit, number) =>
    readUnit(unit, number, material, resources, warn),
  );
  return { properties, reflectance: reflectanceOf(properties), units, isOnScreen: false };
}

/** For another scheme, or a lower level of detail. */
function isSpecial(technique: Statement): boolean {
  return (
    !/^(Default)?$/.test(valuesIn(technique, 'scheme').join()) || Number(valuesIn(technique, 'lod_index').join()) > 0
  );
}

function isLikeCompositor({ properties, units }: PassDescription): boolean {
  const hasProgram = propertyIn(properties.block, 'fragment_program_ref') !== undefined;
  return hasProgram && stateOf(properties).depthTest === 'always' && units.some(({ isEmpty }) => isEmpty);
}

function choicesOf(passes: CompiledPass[], mayCoverScreen: boolean): Choice[] {
  const choices: Choice[] = [];
  const pass = passes.find(({ languages }) => languages.length > 1);
  const program = pass?.fragment ?? pass?.vertex;
  if (pass && program)
    choices.push({ name: 'language', label: 'Language', options: pass.languages, taken: program.language });
  if (mayCoverScreen)
    choices.push({
      name: 'draws',
      label: 'Draws',
      options: ['screen', 'model'],
      taken: passes[0].isOnScreen ? 'screen' : 'model',
      reason: 'with no depth check and a texture unit that names no image, it looks like the material of a compositor',
    });
  return choices;
}

function withUniqueNames<Named extends { name: string }>(all: Named[]): Named[] {
  return all.map((each, at) =>
    all.findIndex(({ name }) => name === each.name) === at ? each : { ...each, name: `${each.name} (${at})` },
  );
}
