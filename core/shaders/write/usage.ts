import type { Expression } from '../typed/tree.ts';
import { isMatrix, isScalar } from '../typed/types.ts';

const isCallOf = (name: string, term: Expression): boolean => term.kind === 'formula' && term.name === name;
const isVector = ({ type }: Expression): boolean => type.kind === 'numeric' && !isScalar(type) && !isMatrix(type);
/** One that the shader builds or transposes on the spot says nothing of how its matrices are given. */
const isGivenMatrix = ({ type, kind }: Expression): boolean =>
  isMatrix(type) && kind !== 'construct' && kind !== 'formula';

/** It is taken to point where its first operand does. */
const keepsDirection = ({ kind }: Expression): boolean => ['swizzle', 'index', 'construct', 'binary'].includes(kind);

/** The uniform that a direction starts from, as in `normalize(light.xyz)` or `light * 2`. */
function leadingUniform(term: Expression): string | undefined {
  if (term.kind === 'variable') return term.variable.uniform?.declared.sourceName;
  return keepsDirection(term) || isCallOf('normalize', term) ? leadingUniform(term.operands[0]) : undefined;
}

/** How the written code of a stage uses its uniforms, which settles what their names leave open. */
export class Usage {
  /** How many more of its products are `M * v` than `v * M`. */
  matrixLeads = 0;
  /** By name in the source. */
  readonly negated = new Set<string | undefined>();
  private readonly reflected = new Set<Expression>();

  /** A term comes before its operands. */
  note(term: Expression): void {
    const [left, right] = term.operands;
    if (isCallOf('reflect', term) || (this.reflected.has(term) && keepsDirection(term))) this.reflected.add(left);
    if (term.kind === 'prefix' && term.operator === '-' && !this.reflected.has(term))
      this.negated.add(leadingUniform(left));
    if ('operator' in term && term.operator.startsWith('*'))
      this.matrixLeads +=
        Number(isGivenMatrix(left) && isVector(right)) - Number(isVector(left) && isGivenMatrix(right));
  }
}
