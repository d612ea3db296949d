import { enforceLimit, LIMITS } from '../../limits.ts';
import { unsupported } from '../problems.ts';
import type { VariableSyntax } from '../syntax/tree.ts';
import type { Expression } from './tree.ts';

/** From the narrowest to the widest. */
export const BASES = ['bool', 'int', 'uint', 'float'] as const;
export type Base = (typeof BASES)[number];

/**
 * A scalar, a vector or a matrix. A matrix is `vectors` vectors of `size`: its rows in HLSL, its columns in GLSL.
 * So `m[i]` and constructors mean the same in both, and HLSL's `mul(a, b)` is `b * a`.
 */
export interface Numeric {
  kind: 'numeric';
  base: Base;
  size: number;
  vectors: number;
}

export type Shape = '1D' | '2D' | '3D' | 'Cube' | '2DRect' | '2DShadow' | '2DArray';

export interface Sampler {
  kind: 'sampler';
  /** A plain `sampler` has none until it is used. */
  shape?: Shape;
  /** It was passed as this one, and shares its shape. */
  sameAs?: Sampler;
  /** The `float2` of `Texture2D<float2>`. */
  texel?: Numeric;
}

export interface Member {
  name: string;
  type: Type;
  syntax: VariableSyntax;
  isUsed: boolean;
}

export interface Struct {
  kind: 'struct';
  name: string;
  members: Member[];
}

export interface ArrayType {
  kind: 'array';
  element: Type;
  length: number;
}

/** A `SamplerState`, which has no counterpart and is written as a zero. */
interface State {
  kind: 'state';
  /** To `fxc` it is only another word for `sampler`, so `tex2D` may read a global one. */
  asSampler?: Expression;
}

export type Type = Numeric | Sampler | Struct | ArrayType | State | { kind: 'void' };

const NUMERICS: Record<Base, Numeric[]> = { bool: [], int: [], uint: [], float: [] };

/** Equal numeric types are the same object. */
export function numeric(base: Base, size = 1, vectors = 1): Numeric {
  return (NUMERICS[base][vectors * 4 + size] ??= { kind: 'numeric', base, size, vectors });
}

export const VOID: Type = { kind: 'void' };
export const STATE: Type = { kind: 'state' };
export const BOOL = numeric('bool');
export const INT = numeric('int');
export const FLOAT = numeric('float');
export const VEC4 = numeric('float', 4);

export function withBase({ size, vectors }: Numeric, base: Base): Numeric {
  return numeric(base, size, vectors);
}

export function widest(...bases: Base[]): Base {
  return BASES[Math.max(...bases.map((base) => BASES.indexOf(base)))];
}

export function isScalar(type: Type): boolean {
  return type.kind === 'numeric' && type.size === 1;
}

export function isMatrix(type: Type): boolean {
  return type.kind === 'numeric' && type.vectors > 1;
}

export function rootOf(sampler: Sampler): Sampler {
  let root = sampler;
  while (root.sameAs) root = root.sameAs;
  return root;
}

export function isSameType(a: Type, b: Type): boolean {
  if (a.kind === 'array' && b.kind === 'array') return a.length === b.length && isSameType(a.element, b.element);
  if (a.kind === 'state') return b.kind === 'state';
  if (a.kind !== 'sampler' || b.kind !== 'sampler') return a === b;
  const [one, other] = [rootOf(a).shape, rootOf(b).shape];
  return !one || !other || one === other;
}

/** The types of a struct's members, an array's items, a matrix's vectors or a vector's lanes. */
export function partTypes(type: Type): Type[] {
  if (type.kind === 'struct') return type.members.map((member) => member.type);
  if (type.kind === 'array') return Array.from({ length: type.length }, () => type.element);
  if (type.kind !== 'numeric' || isScalar(type)) return [];
  const [length, size] = isMatrix(type) ? [type.vectors, type.size] : [type.size, 1];
  return Array.from({ length }, () => numeric(type.base, size));
}

function total(type: Type, measure: (leaf: Type) => number): number {
  if (type.kind === 'array') return type.length * total(type.element, measure);
  if (type.kind === 'struct') return type.members.reduce((sum, member) => sum + total(member.type, measure), 0);
  return measure(type);
}

export function scalarCount(type: Type): number {
  return total(type, (leaf) => (leaf.kind === 'numeric' ? leaf.size * leaf.vectors : 1));
}

/** How many registers of four numbers it takes. */
export function vectorCount(type: Type): number {
  return total(type, (leaf) => (leaf.kind === 'numeric' && isMatrix(leaf) ? Math.max(leaf.vectors, leaf.size) : 1));
}

export function hasSampler(type: Type): boolean {
  return total(type, (leaf) => Number(leaf.kind === 'sampler')) > 0;
}

/** It can be copied and compared. */
export function isValue(type: Type): boolean {
  return type.kind !== 'void' && !hasSampler(type);
}

const DEEPEST_STRUCT = 4;

/** An array within an array counts, since it is written as a struct. */
function structDepth(type: Type): number {
  if (type.kind === 'array') return structDepth(type.element) + Number(type.element.kind === 'array');
  if (type.kind !== 'struct') return 0;
  return type.members.reduce((deepest, member) => Math.max(deepest, structDepth(member.type)), 0) + 1;
}

export function withinLimits<Made extends Type>(type: Made): Made {
  if (structDepth(type) > DEEPEST_STRUCT)
    throw unsupported(`structs or arrays nested more than ${DEEPEST_STRUCT} deep`);
  enforceLimit(LIMITS.shaderVectors, vectorCount(type));
  return type;
}
