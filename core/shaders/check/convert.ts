import { InputError } from '../../diagnostic.ts';
import type { Language } from '../syntax/tree.ts';
import { assemble, construct, formula, literal, part, parts, sharing, swizzle, zero } from '../typed/build.ts';
import type { Expression } from '../typed/tree.ts';
import { describe } from '../typed/type-names.ts';
import { BASES, FLOAT, hasSampler, isMatrix, isSameType, isScalar, partTypes, rootOf } from '../typed/types.ts';
import { scalarCount, type Numeric, type Type } from '../typed/types.ts';

const COSTS = { widen: 1, narrow: 3, splat: 8, truncate: 64 };

function baseCost(from: Numeric, to: Numeric, language: Language): number {
  if (from.base === to.base) return 0;
  const isWidening = from.base !== 'bool' && BASES.indexOf(from.base) < BASES.indexOf(to.base);
  if (isWidening) return COSTS.widen + Number(to.base === 'uint');
  return language === 'hlsl' ? COSTS.narrow : Infinity;
}

function shapeCost(from: Numeric, to: Numeric, language: Language): number {
  if (from.size === to.size && from.vectors === to.vectors) return 0;
  if (language === 'glsl') return Infinity;
  if (isScalar(from)) return COSTS.splat;
  const lost = scalarCount(from) - scalarCount(to);
  const isAlike = isMatrix(from) === isMatrix(to) || isScalar(to);
  const fits = isAlike ? to.size <= from.size && to.vectors <= from.vectors : lost === 0;
  return fits ? COSTS.truncate + lost : Infinity;
}

/** How unwillingly a language makes this conversion by itself: 0 for none, Infinity for never. */
export function conversionCost(from: Type, to: Type, language: Language): number {
  if (isSameType(from, to) || (from.kind === 'sampler' && to.kind === 'state')) return 0;
  if (from.kind === 'state' && from.asSampler) return COSTS.widen + conversionCost(from.asSampler.type, to, language);
  if (from.kind !== 'numeric' || to.kind !== 'numeric') return Infinity;
  return baseCost(from, to, language) + shapeCost(from, to, language);
}

/** Splats a scalar, or takes the first lanes of a vector or the top left of a matrix. */
export function reshape(value: Expression, to: Numeric): Expression {
  const from = value.type;
  if (from === to || from.kind !== 'numeric') return value;
  if (isScalar(from) && isMatrix(to) && !(value.kind === 'literal' && value.value === 0))
    return formula('splat', to, '$R(0.0) + $0', [construct(FLOAT, [value])]);
  if (isMatrix(from) || isMatrix(to) || to.size >= from.size) return construct(to, [value]);
  return construct(to, [swizzle(value, from, [0, 1, 2].slice(0, to.size))]);
}

/** A plain `sampler` takes the shape of whatever it is passed as. */
function shareShape(from: Type, to: Type): void {
  if (from.kind === 'array' && to.kind === 'array') shareShape(from.element, to.element);
  if (from.kind !== 'sampler' || to.kind !== 'sampler') return;
  const [given, wanted] = [rootOf(from), rootOf(to)];
  if (given === wanted) return;
  if (!given.shape) given.sameAs = wanted;
  else if (!wanted.shape) wanted.sameAs = given;
}

function mismatch(from: Type, to: Type, language: Language): InputError {
  return new InputError(`cannot convert ${describe(from, language)} to ${describe(to, language)}`);
}

/** The conversion that the language makes without being asked. */
export function convert(value: Expression, to: Type, language: Language): Expression {
  if (conversionCost(value.type, to, language) === Infinity) throw mismatch(value.type, to, language);
  if (to.kind === 'state') return literal(to, 0);
  if (value.type.kind === 'state' && value.type.asSampler) return convert(value.type.asSampler, to, language);
  shareShape(value.type, to);
  return to.kind === 'numeric' ? reshape(value, to) : value;
}

/** Fills a type with the numbers of some values, in order. A value is taken apart only where it does not fit whole. */
function fill(type: Type, pending: Expression[]): Expression {
  for (;;) {
    const next = pending[pending.length - 1];
    const isAlike = next.type.kind === 'numeric' && type.kind === 'numeric' && shapeCost(next.type, type, 'glsl') === 0;
    if (isAlike || isSameType(next.type, type)) return convert(pending.pop() ?? next, type, 'hlsl');
    if (partTypes(next.type).length === 0 && partTypes(type).length === 0) throw mismatch(next.type, type, 'hlsl');
    if (scalarCount(next.type) <= scalarCount(type) && partTypes(type).length > 0)
      return assemble(type, (each) => fill(each, pending));
    pending.pop();
    for (const piece of parts(next).reverse()) pending.push(piece);
  }
}

/** HLSL's brace initialisers and struct casts, which care only for the order of the numbers. */
export function regroup(values: Expression[], to: Type): Expression {
  const isInOrder = partTypes(to).every(
    (type, at) => values[at] && conversionCost(values[at].type, type, 'glsl') < Infinity,
  );
  const build = (shared: Expression[]): Expression => fill(to, shared.toReversed());
  return isInOrder || values.every(({ type }) => isScalar(type)) ? build(values) : sharing('regroup', values, build);
}

function splatInto(scalar: Expression, type: Type): Expression {
  if (type.kind === 'numeric') return reshape(scalar, type);
  if (type.kind === 'state') return zero(type);
  return assemble(type, (each) => splatInto(scalar, each));
}

/** HLSL's `(type) value`. */
export function cast(value: Expression, to: Type): Expression {
  const from = value.type;
  if (conversionCost(from, to, 'hlsl') < Infinity) return convert(value, to, 'hlsl');
  if ([from, to].some((type) => type.kind === 'void' || hasSampler(type))) throw mismatch(from, to, 'hlsl');
  if (isScalar(from)) return sharing('splat', [value], ([scalar]) => splatInto(scalar, to));
  if (scalarCount(from) < scalarCount(to) || (isMatrix(from) && isMatrix(to))) throw mismatch(from, to, 'hlsl');
  return isMatrix(from) && to.kind === 'numeric' && conversionCost(part(value, 0).type, to, 'hlsl') < Infinity
    ? reshape(part(value, 0), to)
    : regroup([value], to);
}
