import { asWarning, InputError, type Diagnostic } from '../../diagnostic.ts';
import { OPENGL, type Conventions } from '../../shaders/conventions.ts';
import type { DeclaredUniform, Program } from '../../shaders/program.ts';
import type { Failure, Parameter } from '../effect.ts';
import { STAGES } from '../fixed-function/description.ts';
import { withAlphaTest, withFog } from '../fixed-function/finish.ts';
import { fixedPixel } from '../fixed-function/pixel.ts';
import type { BoundStage } from '../fixed-function/stage-writer.ts';
import { fixedVertex } from '../fixed-function/vertex.ts';
import { attempt } from '../problems.ts';
import { instanceInputsOf } from './instancing.ts';
import { declarationOf } from './program-parameters.ts';
import { LANGUAGES, type Programs, type Variant } from './programs.ts';
import type { Properties } from './properties.ts';
import { nameOf, propertyIn } from './script.ts';
import { COMPARISONS } from './states.ts';
import type { Reflectance } from './reflectance.ts';
import type { TextureUnit } from './texture-units.ts';

/** As under OGRE's OpenGL render system. */
export const CONVENTIONS: Conventions = { ...OPENGL, hasVDown: true };
/** Added to the name of a fragment uniform that the vertex program fills differently. */
export const FRAGMENT_SUFFIX = '_fragment';

export interface PassDescription {
  properties: Properties;
  reflectance: Reflectance;
  units: TextureUnit[];
  isOnScreen: boolean;
}

/** A stage with no program is fixed function. */
interface Pairing {
  vertex?: Variant;
  fragment?: Variant;
}

export interface CompiledPass extends PassDescription, Pairing {
  program: Program<DeclaredUniform>;
  /** Those of the generated stages, by uniform. */
  parameters: Record<string, Parameter>;
  /** The languages that it could be drawn in. */
  languages: string[];
  /** Ends with the names of its programs. */
  path: string[];
}

const MOST_PAIRINGS = 12;
const OTHER_STAGE = /^(geometry|compute|tessell?ation)_\w*program_ref$/;

/** The first pairing of its programs that compiles. With `language`, the others are not tried if that one is there. */
export function compilePass(
  pass: PassDescription,
  programs: Programs,
  language: string | undefined,
  passPath: string[],
): { compiled?: CompiledPass; diagnostics: Diagnostic[]; failures: Failure[] } {
  const { block } = pass.properties;
  for (const { keyword, place } of block.children ?? []) {
    const stage = OTHER_STAGE.exec(keyword.replace('tesselation', 'tessellation'))?.[1];
    if (stage) throw new InputError(`${stage} programs cannot run in WebGL2`, place);
  }
  const [vertices, fragments] = ['vertex', 'fragment'].map((stage) => {
    const reference = propertyIn(block, `${stage}_program_ref`);
    return reference ? programs.variantsOf(reference) : [undefined];
  });
  const all = vertices
    .flatMap((vertex) => fragments.map((fragment): Pairing => ({ vertex, fragment })))
    .sort((a, b) => rankOf(a) - rankOf(b));
  // GLSL is joined by name and the others by semantic, so the two kinds are mixed only if they must be.
  const sound = all.some((each) => !isMixed(each)) ? all.filter((each) => !isMixed(each)) : all;
  const languages = [...new Set(sound.flatMap((each) => languageOf(each) ?? []))];
  const pairings =
    language && languages.includes(language) ? sound.filter((each) => languageOf(each) === language) : sound;

  const failures: Failure[] = [];
  for (const pairing of pairings.slice(0, MOST_PAIRINGS)) {
    const diagnostics: Diagnostic[] = [];
    const compiled = attempt(block.place.file, diagnostics, () => compilePairing(pass, pairing, programs, diagnostics));
    const path = [...passPath, labelOf(pairing.vertex), labelOf(pairing.fragment)];
    if (compiled) {
      const used = nameOf((pairing.fragment ?? pairing.vertex)?.definition ?? block);
      const reason = failures.at(0)?.diagnostics.find(({ severity }) => severity === 'error');
      if (reason) diagnostics.unshift({ ...asWarning(reason), message: `${reason.message} (so "${used}" is used)` });
      return { compiled: { ...pass, ...pairing, ...compiled, languages, path }, diagnostics, failures };
    }
    failures.push({ path, diagnostics });
  }
  return { diagnostics: failures.at(0)?.diagnostics ?? [], failures };
}

const labelOf = (variant?: Variant): string => (variant ? `${nameOf(variant.definition)} ${variant.language}` : '');
const languageOf = ({ vertex, fragment }: Pairing): string | undefined => (fragment ?? vertex)?.language;
const isMixed = ({ vertex, fragment }: Pairing): boolean =>
  vertex !== undefined &&
  fragment !== undefined &&
  vertex.language.startsWith('glsl') !== fragment.language.startsWith('glsl');

function rankOf({ vertex, fragment }: Pairing): number {
  const [first, second] = [vertex, fragment].map((variant) => LANGUAGES.indexOf(variant?.language ?? ''));
  return first + second + (first === second ? 0 : 2 * LANGUAGES.length);
}

function compilePairing(
  { properties, reflectance, units, isOnScreen }: PassDescription,
  pairing: Pairing,
  programs: Programs,
  diagnostics: Diagnostic[],
): Pick<CompiledPass, 'program' | 'parameters'> | undefined {
  const { lighting, fog } = reflectance;
  const setups = units.map(({ stage }) => ({ shape: stage.dimension }));
  const stages = units
    .filter(({ isForVertices }) => !isForVertices)
    .slice(0, STAGES.length)
    .map(({ stage }) => stage);
  const vertex: BoundStage | undefined = pairing.vertex
    ? programs.requestFor(pairing.vertex, setups, diagnostics)
    : fixedVertex({ lighting, fog: fog?.law, coordinates: units.map(({ coordinates }) => coordinates), isOnScreen });
  let fragment: BoundStage | undefined = pairing.fragment
    ? programs.requestFor(pairing.fragment, setups, diagnostics)
    : fixedPixel({ stages, addsSpecular: !pairing.vertex && lighting?.specular !== undefined });
  if (!vertex || !fragment) return undefined;

  fragment = { ...fragment, defines: { ...fragment.defines, ...renamingsOf(pairing) } };
  if (fog && !pairing.fragment) fragment = withFog(fragment, fog.colour);
  const rejection = properties.get('alpha_rejection');
  const comparison = rejection?.option(COMPARISONS);
  if (comparison) fragment = withAlphaTest(fragment, comparison, rejection?.numbers(0, 1)?.at(0) ?? 0);

  const request = {
    vertex: { ...vertex, fixedUvs: instanceInputsOf(pairing.vertex, units) },
    fragment,
    conventions: CONVENTIONS,
  };
  const { program, diagnostics: found } = programs.compile(request);
  diagnostics.push(...found);
  return program && { program, parameters: { ...vertex.parameters, ...fragment.parameters } };
}

/** OGRE's stages have a set of uniforms each, while WebGL's share one. */
function renamingsOf({ vertex, fragment }: Pairing): Record<string, string> {
  const clashes = (fragment?.parameters ?? []).map(nameOf).filter((name) => {
    const [first, second] = [vertex, fragment].map((variant) => declarationOf(name, variant)?.values.join());
    return /^\w+$/.test(name) && first !== undefined && first !== second;
  });
  return Object.fromEntries(clashes.map((name) => [name, name + FRAGMENT_SUFFIX]));
}
