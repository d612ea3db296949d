import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { getOrInsert } from '../../memoize.ts';
import { NATIVES } from '../check/glsl-built-ins.ts';
import type { StageContext } from '../check/scope.ts';
import type { CheckedStage } from '../check/stage.ts';
import type { StageRequest } from '../compile-request.ts';
import { ATTRIBUTES, INVARIANT_POSITION, type AttributeName } from '../conventions.ts';
import { placeOf } from '../preprocessor/tokens.ts';
import { formula, reference } from '../typed/build.ts';
import type { Expression, Statement, Variable } from '../typed/tree.ts';
import { glslName } from '../typed/type-names.ts';
import { BOOL, FLOAT, VEC4, withBase } from '../typed/types.ts';
import { Namer } from '../write/names.ts';
import { constant, copy, portsOf, semanticText, type Port } from './ports.ts';
import { isGameData, vertexInput } from './vertex-inputs.ts';

/** A stage's `main`, and the declarations of its inputs and outputs. */
export interface LinkedStage {
  gates: string[];
  body: Statement[];
}

const COLOUR: Variable = { name: 'fragColour', type: VEC4, storage: 'fixed' };
const CLEARNESS: Variable = { name: 'clearness', type: FLOAT, storage: 'fixed' };
const CORNER_COLOURS = 'vec4(1.0 - 0.7 * vec3(uv, 1.0 - uv.x), 1.0)';

const isColour = (port: Port): boolean => semanticText(port) === 'COLOR0';

class Side {
  readonly stage: StageContext;
  readonly outputs: Port[];
  readonly inputs: Port[];
  readonly gates: string[] = [];
  readonly before: Statement[] = [];
  readonly after: Statement[] = [];

  constructor(readonly checked: CheckedStage) {
    const { scope } = checked;
    this.stage = scope.stage;
    // Outputs come first, since one struct may serve both, and an output counts as a use of its members.
    this.outputs = portsOf(scope.stage.outputs, scope, false);
    this.inputs = portsOf(scope.stage.inputs, scope, true);
  }

  output(...semantics: string[]): Port | undefined {
    return semantics.flatMap((text) => this.outputs.find((port) => semanticText(port) === text) ?? []).at(0);
  }

  send(port: Port | undefined, target: Variable): void {
    if (port) this.after.push(copy(reference(target), port.value, port.place));
  }

  finish(): LinkedStage {
    const { prepare, run } = this.checked;
    return { gates: this.gates, body: [...prepare, ...this.before, run, ...this.after] };
  }
}

/** Direct3D counts pixels from the top, which takes the height of the picture. */
function pixelPosition({ semantic, place }: Port, viewport: Variable, { conventions }: StageContext): Expression {
  if (semantic?.name === 'WPOS') return reference(NATIVES.fragment.fragCoord);
  if (viewport.uniform) viewport.uniform.declared.place = place;
  const y = conventions.hasVDown ? '$0.y - gl_FragCoord.y' : 'gl_FragCoord.y';
  const position = `vec4(gl_FragCoord.x, ${y}, gl_FragCoord.z, 1.0 / gl_FragCoord.w)`;
  return formula('pixel', VEC4, semantic?.name === 'VPOS' ? `floor(${position})` : position, [reference(viewport)]);
}

function addedUniform(name: string, semantic?: string, type = VEC4): Variable {
  const declared = { sourceName: name, semantic, rows: 1, columns: type.size, place: { file: '' } };
  return { name, type, storage: 'uniform', uniform: { declared, order: Infinity } };
}

function systemValue(port: Port, viewport: Variable, stage: StageContext): Expression | undefined {
  const facing = reference(NATIVES.fragment.frontFacing);
  const text = semanticText(port) ?? '';
  if (/^(?:SV_POSITION|POSITION|VPOS|WPOS)0$/.test(text)) return pixelPosition(port, viewport, stage);
  if (text === 'VFACE0') return formula('face', FLOAT, '$0 ? 1.0 : -1.0', [facing]);
  return text === 'SV_ISFRONTFACE0' ? facing : undefined;
}

/** By semantic, or else by location, where both sides have one. Otherwise by name. */
function findSource(input: Port, outputs: Port[]): Port | undefined {
  const keys = [semanticText, (port: Port) => port.location, (port: Port) => port.name];
  const decidedBy = (output: Port): number =>
    keys.findIndex((key) => key(input) !== undefined && key(output) !== undefined);
  for (const [rank, key] of keys.entries()) {
    const found = outputs.find((output) => decidedBy(output) === rank && key(output) === key(input));
    if (found) return found;
  }
  return undefined;
}

function missingInput(input: Port, { problems }: StageContext): Expression {
  const text = semanticText(input);
  const numbers = text === 'COLOR0' ? [1, 1, 1, 1] : [0, 0, 0, 1];
  const shown = numbers.slice(0, input.type.size).join(', ');
  if (!/^gl_TexCoord\[[1-7]/.test(input.name))
    problems.warn(`the vertex shader does not write ${text ?? `'${input.name}'`}, so it is (${shown})`, input.place);
  return constant(numbers, input.type);
}

function joinStages(vertex: Side, fragment: Side, position: Port | undefined): string[] {
  const namer = new Namer();
  const varyings = new Map<Port, Variable>();
  const candidates = vertex.outputs.filter((port) => port !== position);
  const viewport = addedUniform('viewportSize', 'VIEWPORTSIZE');

  function varyingFor(source: Port, input: Port): Variable {
    enforceLimit(LIMITS.shaderVaryings, varyings.size + 1, input.place);
    const type = withBase(source.type, source.type.base === 'bool' ? 'int' : source.type.base);
    const name = namer.global(`v_${semanticText(source) ?? source.name.replace(/]$/, '')}`);
    const variable: Variable = { name, type, storage: 'fixed' };
    const flat = source.isFlat || input.isFlat || type.base !== 'float' ? 'flat ' : '';
    vertex.gates.push(`${flat}out ${glslName(type)} ${name};`);
    fragment.gates.push(`${flat}in ${glslName(type)} ${name};`);
    // OpenGL clamps the built-in colours.
    const isClamped = vertex.stage.language === 'glsl' && source.name.startsWith('gl_Front');
    const value = isClamped ? formula('clamp', VEC4, 'clamp($0, 0.0, 1.0)', [source.value]) : source.value;
    vertex.send({ ...source, value }, variable);
    return variable;
  }

  for (const input of fragment.inputs) {
    const source = findSource(input, candidates);
    const value = source
      ? reference(getOrInsert(varyings, source, () => varyingFor(source, input)))
      : (systemValue(input, viewport, fragment.stage) ?? missingInput(input, fragment.stage));
    fragment.before.push(copy(input.value, value, input.place));
  }
  return [...varyings.values()].map(({ name }) => name);
}

function feedVertex(vertex: Side, { pixelsUniform, cornersUniform, takesGameData }: StageRequest): AttributeName[] {
  const attributes = new Set<AttributeName>();
  const size = pixelsUniform && reference(addedUniform(pixelsUniform));
  for (const port of vertex.inputs) {
    let input =
      takesGameData && isGameData(port)
        ? reference(addedUniform(`vertex.${port.name}`, undefined, port.type))
        : vertexInput(port, attributes, vertex.stage);
    if (cornersUniform && isColour(port)) {
      attributes.add('uv');
      input = formula('corners', VEC4, `mix($0, ${CORNER_COLOURS}, $1.x)`, [
        input,
        reference(addedUniform(cornersUniform)),
      ]);
    }
    if (size && /^(SV_)?POSITION0$/.test(semanticText(port) ?? ''))
      input = formula('pixels', VEC4, 'vec4(($0.xy * vec2(0.5, -0.5) + 0.5) * $1.xy, 0.0, 1.0)', [input, size]);
    vertex.before.push(copy(port.value, input, port.place));
  }
  for (const name of attributes) vertex.gates.push(`in ${ATTRIBUTES[name]} ${name};`);
  return [...attributes];
}

/** A pass has one target, so only one colour leaves. */
function finishFragment(fragment: Side, wanted = 0): void {
  const { outputs } = fragment;
  const colour =
    fragment.output(`COLOR${wanted}`, 'COLOR0') ??
    outputs.find(({ location }) => location === 0) ??
    outputs.find(({ location, semantic }) => location === undefined && !semantic);
  fragment.gates.push(`layout(location = 0) out vec4 ${COLOUR.name};`);
  fragment.send(colour, COLOUR);
  fragment.send(fragment.output('DEPTH0'), NATIVES.fragment.depth);
  if (!colour) fragment.after.push(copy(reference(COLOUR), constant([0, 0, 0, 1], VEC4), fragment.checked.entry.token));
}

/** Does what fixed hardware did after the fragment stage. Gives the names that it adds to both stages. */
function fogAndTest(vertex: Side, fragment: Side, { fogUniform, alphaTest }: StageRequest): string[] {
  const colour = reference(COLOUR);
  if (alphaTest) {
    const text = `!(round(255.0 * clamp($0.a, 0.0, 1.0)) ${alphaTest.operator} float(${Math.round(alphaTest.reference)}))`;
    const condition = formula('fails', BOOL, text, [colour]);
    fragment.after.push({ kind: 'if', condition, body: [{ kind: 'discard' }], otherwise: [] });
  }
  const written = vertex.output('FOG0');
  if (!fogUniform || !written) return [];
  vertex.gates.push(`out float ${CLEARNESS.name};`);
  fragment.gates.push(`in float ${CLEARNESS.name};`);
  vertex.send(written, CLEARNESS);
  const text = 'vec4(mix($1.rgb, clamp($0.rgb, 0.0, 1.0), clamp($2, 0.0, 1.0)), $0.a)';
  const fogged = formula('fogged', VEC4, text, [colour, reference(addedUniform(fogUniform)), reference(CLEARNESS)]);
  fragment.after.push(copy(colour, fogged, written.place));
  return [CLEARNESS.name];
}

/** Joins the model to the vertex stage, that to the fragment stage, and that to the picture. */
export function link(
  checkedVertex: CheckedStage,
  checkedFragment: CheckedStage,
  requests: Record<'vertex' | 'fragment', StageRequest>,
): {
  vertex: LinkedStage;
  fragment: LinkedStage;
  sharedNames: string[];
  attributes: AttributeName[];
  passesColour: boolean;
} {
  const [vertex, fragment] = [new Side(checkedVertex), new Side(checkedFragment)];
  const position = vertex.output('SV_POSITION0', 'POSITION0');
  if (!position && vertex.stage.language === 'hlsl')
    throw new InputError('a vertex shader must write POSITION or SV_Position', placeOf(checkedVertex.entry.token));
  const attributes = feedVertex(vertex, requests.vertex);
  vertex.gates.push(INVARIANT_POSITION);
  vertex.send(position, NATIVES.vertex.position);
  vertex.send(vertex.output('PSIZE0'), NATIVES.vertex.pointSize);
  const varyings = joinStages(vertex, fragment, position);
  finishFragment(fragment, requests.fragment.colourOutput);
  varyings.push(...fogAndTest(vertex, fragment, requests.fragment));
  return {
    vertex: vertex.finish(),
    fragment: fragment.finish(),
    sharedNames: [...varyings, COLOUR.name],
    attributes,
    passesColour: [vertex, fragment].every(({ inputs }) => inputs.some(isColour)),
  };
}
