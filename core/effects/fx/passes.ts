import { errorAt } from '../../shaders/preprocessor/tokens.ts';
import { isSampler, type DeclaredUniform, type StageName } from '../../shaders/program.ts';
import { numberParameter, type Parameter, type Pass, type Technique } from '../effect.ts';
import { withAlphaTest, withFog } from '../fixed-function/finish.ts';
import { fixedPixel } from '../fixed-function/pixel.ts';
import type { BoundStage } from '../fixed-function/stage-writer.ts';
import { fixedVertex } from '../fixed-function/vertex.ts';
import { attempt } from '../problems.ts';
import { readsGBuffer, targetsReadBy, withBufferPasses } from '../scene-buffers.ts';
import { NO_BORDER, showsBorder } from '../texture-files.ts';
import { assembledStage } from './assembled-stages.ts';
import { describePixel, describeVertex } from './fixed-stages.ts';
import { withCornerControl, withScaleControl, withSideControl, withSpriteControls } from './game-controls.ts';
import { transformOf } from './numbers.ts';
import { PassStates } from './pass-states.ts';
import type { Reading } from './reading.ts';
import { COMPARISONS, isKnownState, renderStateOf } from './render-state.ts';
import { runScript, type Step } from './script.ts';
import type { ShaderSyntax, StateSyntax, TechniqueSyntax } from './syntax.ts';
import { SCENE, type SceneUse } from './textures.ts';

const SHADER_STATES = { vertex: 'vertexshader', fragment: 'pixelshader' };
const NO_SHADER = /^(null|0)$/i;
const SCREEN_SIZE = /size|viewport|dimension|resolution/i;

function inPixels(stage: BoundStage): BoundStage {
  const pixelsUniform = 'screenPixels';
  const size = numberParameter(pixelsUniform, 4, { scene: 'viewportSize' });
  return { ...stage, pixelsUniform, parameters: { ...stage.parameters, [pixelsUniform]: size } };
}

/** Undefined for fixed function. An array of shaders is indexed by the first value of its index. */
function shaderOf(stage: StageName, states: PassStates): ShaderSyntax | undefined {
  const { syntax, globals } = states.reading;
  const isShader = (value?: StateSyntax['value']): value is ShaderSyntax =>
    value?.kind === 'asm' || value?.kind === 'compile';
  const value = states.find(SHADER_STATES[stage])?.value;
  // XNA's stock shader for sprites takes its positions in pixels, and does what fixed function does.
  if (value?.token.text === 'SpriteVertexShader') return undefined;
  if (!value || isShader(value)) return value;
  if (NO_SHADER.test(value.token.text)) return undefined;
  const [{ token }, index] = value.kind === 'index' ? [value.left, globals.numbers(value.right)?.[0]] : [value];
  const shader = syntax.shaders.get(token.text)?.at(index ?? 0);
  if (!shader) throw errorAt(token, `there is no shader '${token.text}'`);
  return isShader(shader) ? shader : undefined;
}

function stageOf(stage: StageName, shader: ShaderSyntax, states: PassStates): BoundStage | undefined {
  if (shader.kind === 'asm') return assembledStage(stage, shader, states);
  const { file, syntax } = states.reading;
  const { declarations } = syntax;
  const { token, given } = shader;
  if (!declarations.some((each) => each.kind === 'function' && each.token.text === token.text))
    throw errorAt(token, `there is no function '${token.text}'`);
  return {
    source: { file, text: '' },
    language: 'hlsl',
    entry: token.text,
    declarations,
    given,
    takesGameData: stage === 'vertex',
  };
}

function finished(stage: BoundStage, states: PassStates): BoundStage {
  const comparison = states.number('alphatestenable') ? states.word('alphafunc', COMPARISONS) : undefined;
  const tested = withAlphaTest(stage, comparison ?? 'always', states.number('alpharef') ?? 0);
  const fogColour = states.number('fogenable') ? states.colour('fogcolor') : undefined;
  return fogColour ? withFog(tested, fogColour) : tested;
}

/** A matrix, or bones as rows of four. Narrower arrays are offsets or the corners of the view. */
function mayPlace({ isInVertex, rows, columns, count = 1 }: DeclaredUniform): boolean {
  return Boolean(isInVertex) && rows * count > 2 && (rows > 1 || columns === 4);
}

function unprojects({ sourceName, semantic }: DeclaredUniform): boolean {
  const { transform = '', inverse = false } = transformOf(sourceName, semantic) ?? {};
  return inverse && /projection/i.test(transform);
}

/** A pixel shader on its own is a filter for a sprite or the screen, unless it is given a model's skins. */
function isFilter(states: PassStates): boolean {
  const { variables } = states.reading.globals;
  if (variables.has('TargetMap')) return true;
  const isForModel =
    variables.has('entSkin1') || states.all.some(({ name }) => /^(\w+transform|material\w+)$/.test(name));
  return !isForModel && shaderOf('fragment', states)?.kind === 'compile';
}

function buildPass(step: Step, states: PassStates, mayReadScene: boolean): Pass | undefined {
  const { reading } = states;
  const { binding, textures, conventions } = reading;
  const [vertexShader, pixelShader] = [shaderOf('vertex', states), shaderOf('fragment', states)];
  const isOnScreen = step.draws ? step.draws === 'screen' : !vertexShader && isFilter(states);
  let vertex = vertexShader ? stageOf('vertex', vertexShader, states) : fixedVertex(describeVertex(states, isOnScreen));
  const pixel = pixelShader
    ? stageOf('fragment', pixelShader, states)
    : fixedPixel(describePixel(states, isOnScreen && mayReadScene));
  const state = renderStateOf(states, reading.host);
  if (!vertex || !pixel) return undefined;
  const fragment = { ...finished(pixel, states), colourOutput: step.output ?? reading.output };
  const request = { fragment, conventions, include: (): undefined => undefined };
  const compiled = reading.compile({ ...request, vertex });
  reading.diagnostics.push(...compiled.diagnostics);
  let { program } = compiled;
  if (!program) return undefined;

  const matrices = program.uniforms.filter(mayPlace);
  // A vertex shader that does not place its positions is meant for a rectangle on the screen.
  const passesThrough = vertexShader?.kind === 'compile' && matrices.every(unprojects);
  const draws = step.draws ?? (isOnScreen || passesThrough ? 'screen' : 'model');
  const geometry = states.find('setgeometryshader')?.value;
  if (geometry && !NO_SHADER.test(geometry.token.text) && matrices.every(({ rows }) => rows === 1))
    throw errorAt(geometry.token, 'a geometry shader places these vertices, and WebGL2 has none', 'unsupported');
  if (draws === 'screen') {
    if (program.positionDivisors?.some((name) => SCREEN_SIZE.test(name))) vertex = inPixels(vertex);
    if (program.passesColour && pixelShader?.kind === 'compile') vertex = withCornerControl(vertex);
    program = reading.compile({ ...request, vertex }).program ?? program;
  }
  const { attributes } = program;
  const known: Record<string, Parameter> = { ...vertex.parameters, ...fragment.parameters };
  const samplers = program.uniforms.filter(isSampler);
  const isDeferred = readsGBuffer(samplers.map(({ sourceName }) => sourceName));
  // A light's volume has no use for texture coordinates: it looks up the scene behind it.
  const isLight = isDeferred && !attributes.includes('uv');
  const reads: SceneUse = draws === 'screen' ? (isDeferred ? 'deferred' : 'picture') : 'light';
  samplers.forEach(({ sourceName, unit, type, place }, order) => {
    const readsScene = (draws === 'screen' || isLight) && mayReadScene && type === 'sampler2D' && reads;
    const name = pixelShader?.kind === 'asm' ? undefined : sourceName;
    if (Object.hasOwn(known, sourceName)) return;
    const texture = textures.readAs(type, textures.parameterFor(states, unit ?? order, readsScene, name));
    if (showsBorder(texture)) reading.warn(NO_BORDER, place);
    known[sourceName] = texture;
  });
  const flat = { cull: 'none', depthTest: 'always', writesDepth: false } as const;
  const pass: Pass = {
    name: step.pass.name,
    program: binding.bind(program, known, draws === 'model'),
    state: draws === 'screen' ? { ...state, ...flat } : state,
    draws,
    isFar: (passesThrough && matrices.length > 0) || undefined,
    target: step.target,
    clear: step.target ? step.clear : undefined,
  };
  if (draws === 'screen' || vertexShader?.kind !== 'compile') return pass;
  const leavesCulling = !states.find('cullmode') && !step.target;
  return withScaleControl(leavesCulling ? withSideControl(pass, binding.binder) : pass, binding.binder);
}

/** Undefined if a pass has errors. The passes after it are checked all the same. */
export function buildTechnique(technique: TechniqueSyntax, reading: Reading): Technique | undefined {
  for (const { name, token } of technique.passes.flatMap(({ states }) => states))
    if (!isKnownState(name)) reading.warn(`the state ${token.text} is not applied`, token);
  const { steps, drawsScene } = runScript(technique, reading);
  reading.allowed.passes.spend(steps.length, technique.token);
  const passes: Pass[] = [];
  let states = new PassStates(reading, []);
  for (const step of steps) {
    states = new PassStates(reading, [...states.all, ...step.pass.states]);
    const mayReadScene = !drawsScene && passes.every(({ draws }) => draws === 'screen');
    const pass = attempt(reading.file, reading.diagnostics, () => buildPass(step, states, mayReadScene));
    const isRepeat = passes.some(({ name }) => name === pass?.name);
    if (pass) passes.push(isRepeat ? { ...pass, name: `${pass.name}_${passes.length}` } : pass);
  }
  if (passes.length < steps.length) return undefined;
  const { binder } = reading.binding;
  const readsScene = targetsReadBy(passes, binder.parameters).includes(SCENE);
  const built = {
    name: technique.name,
    passes: withBufferPasses(passes, binder, reading.conventions),
    isPostProcess: drawsScene || readsScene || undefined,
  };
  return drawsScene ? built : withSpriteControls(built, binder);
}
