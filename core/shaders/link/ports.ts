import { InputError, type Place } from '../../diagnostic.ts';
import { reshape } from '../check/convert.ts';
import { checkConstant } from '../check/expressions.ts';
import type { Gate, Scope } from '../check/scope.ts';
import { placeOf } from '../preprocessor/tokens.ts';
import type { VariableSyntax } from '../syntax/tree.ts';
import { assignment, construct, literal, member, parts, perform, reference } from '../typed/build.ts';
import type { Expression, Statement } from '../typed/tree.ts';
import { isMatrix, numeric, type Numeric } from '../typed/types.ts';

export interface Semantic {
  name: string;
  index: number;
}

/** One scalar or vector that enters or leaves a stage. Structs, arrays and matrices have one for each part. */
export interface Port {
  value: Expression;
  type: Numeric;
  /** What GLSL links by: `colour`, `Block.colour` or `weights[1]`. */
  name: string;
  semantic?: Semantic;
  location?: number;
  /** Which vector of a transform it is, if it is part of one. */
  row?: number;
  isFlat: boolean;
  place: Place;
}

const SYNONYMS = new Map([
  ['HPOS', 'POSITION'],
  ['POSITIONT', 'POSITION'],
  ['SV_TARGET', 'COLOR'],
  ['COL', 'COLOR'],
  ['DIFFUSE', 'COLOR'],
  ['TEX', 'TEXCOORD'],
  ['FOGC', 'FOG'],
  ['FOGCOORD', 'FOG'],
  ['PSIZ', 'PSIZE'],
  ['SV_DEPTH', 'DEPTH'],
  ['DEPR', 'DEPTH'],
  ['FACE', 'VFACE'],
]);

function readSemantic(whole: string): Semantic {
  const written = whole.replace(/_(CENTROID|PP)$/, '');
  if (written === 'SPECULAR') return { name: 'COLOR', index: 1 };
  const name = written.replace(/\d{1,3}$/, '');
  return { name: SYNONYMS.get(name) ?? name, index: Number(written.slice(name.length)) };
}

export function semanticText({ semantic }: Port): string | undefined {
  return semantic && semantic.name + semantic.index;
}

/** What a part takes over from the whole. The semantic and the location count up from one port to the next. */
interface Inherited {
  semantic?: Semantic;
  location?: { next: number };
  isFlat: boolean;
  place: Place;
}

function inherit(outer: Inherited, { semantic, qualifiers, token }: VariableSyntax, scope: Scope): Inherited {
  const location = qualifiers.layout.get('location');
  if (qualifiers.words.has('noperspective'))
    scope.stage.problems.warn('WebGL2 has no noperspective, so this is interpolated with perspective', token);
  return {
    semantic: outer.semantic ?? (semantic ? readSemantic(semantic) : undefined),
    location: location ? { next: checkConstant(location, scope) } : outer.location,
    isFlat: outer.isFlat || qualifiers.words.has('flat') || qualifiers.words.has('nointerpolation'),
    place: token.file ? placeOf(token) : outer.place,
  };
}

/** `usedOnly` leaves out the members of HLSL structs that no code names. */
export function portsOf(gates: Gate[], scope: Scope, usedOnly: boolean): Port[] {
  function split(value: Expression, name: string, from: Inherited): Port[] {
    const { type } = value;
    if (type.kind === 'struct')
      return type.members.flatMap((each) => {
        const isWanted = each.isUsed || !usedOnly || scope.language === 'glsl';
        const own = scope.language === 'glsl' ? `${name}.${each.name}` : each.name;
        const ports = split(member(value, each), own, inherit(from, each.syntax, scope));
        return isWanted ? ports : [];
      });
    if (type.kind === 'array' || isMatrix(type)) {
      const ports = parts(value).flatMap((item, at) => split(item, `${name}[${at}]`, from));
      const isTransform = type.kind === 'numeric' && Math.max(type.size, type.vectors) === 4;
      return isTransform ? ports.map((port, row) => ({ ...port, row })) : ports;
    }
    if (type.kind !== 'numeric') throw new InputError(`'${name}' cannot pass between stages`, from.place);
    const semantic = from.semantic && { name: from.semantic.name, index: from.semantic.index++ };
    const location = from.location && from.location.next++;
    return [{ value, type, name, semantic, location, isFlat: from.isFlat, place: from.place }];
  }

  return gates
    .toSorted((a, b) => a.syntax.order - b.syntax.order)
    .flatMap(({ variable, syntax }) => {
      const outermost = { isFlat: false, place: variable.place ?? syntax.token };
      return split(reference(variable), linkedName(syntax), inherit(outermost, syntax, scope));
    });
}

function linkedName({ block, token }: VariableSyntax): string {
  if (!block) return token.text;
  return block.isInstance ? block.name : `${block.name}.${token.text}`;
}

/** Cuts a vector down, or fills it up from (0, 0, 0, 1) as the hardware does. */
export function fit(value: Expression, to: Numeric): Expression {
  const size = value.type.kind === 'numeric' ? value.type.size : to.size;
  if (size >= to.size) return reshape(value, to);
  const filling = [0, 0, 0, 1].slice(size, to.size).map((number) => literal(numeric(to.base), number));
  return construct(to, [value, ...filling]);
}

export function constant(numbers: number[], type: Numeric): Expression {
  const lanes = numbers.slice(0, type.size).map((number) => literal(numeric(type.base), number));
  return construct(type, lanes);
}

/** Copies a value to an input port, or from an output port to `target`. */
export function copy(target: Expression, value: Expression, place: Place): Statement {
  return { ...perform(assignment(target, target.type.kind === 'numeric' ? fit(value, target.type) : value)), place };
}
