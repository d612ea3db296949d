import { InputError } from '../../diagnostic.ts';
import { intrinsicSignatures, refusedIntrinsic } from '../intrinsics/signatures.ts';
import type { Token } from '../preprocessor/tokens.ts';
import { literal } from '../typed/build.ts';
import type { Expression } from '../typed/tree.ts';
import { describe } from '../typed/type-names.ts';
import { INT, isMatrix, isScalar, numeric, partTypes, VEC4 } from '../typed/types.ts';
import { reshape } from './convert.ts';
import { applyBinary, commonType, matrixProduct, partByPart } from './operators.ts';
import { applySignature, bestSignature } from './overloads.ts';
import type { Scope } from './scope.ts';

/** HLSL's `mul`, which cuts the sides down until they fit. */
function multiply(use: Token, [left, right]: Expression[], scope: Scope): Expression | undefined {
  const [a, b] = [left.type, right.type];
  if (a.kind !== 'numeric' || b.kind !== 'numeric') return undefined;
  if (isScalar(a) || isScalar(b)) return applyBinary('*', left, right, 'hlsl');
  if (!isMatrix(a) && !isMatrix(b)) return checkCall({ ...use, text: 'dot' }, [left, right], scope);
  const inner = Math.min(a.size, isMatrix(b) ? b.vectors : b.size);
  const leftType = numeric('float', inner, a.vectors);
  const rightType = isMatrix(b) ? numeric('float', b.size, inner) : numeric('float', inner);
  return matrixProduct(reshape(right, rightType), rightType, reshape(left, leftType), leftType);
}

/** HLSL applies `abs`, `lerp` and their like to whole matrices. */
function applyToRows(use: Token, operands: Expression[], scope: Scope): Expression | undefined {
  const types = operands.flatMap(({ type }) =>
    type.kind === 'numeric' && (isMatrix(type) || isScalar(type)) ? type : [],
  );
  if (types.length < operands.length || !types.some(isMatrix)) return undefined;
  const type = commonType(types, 'float');
  const matrices = operands.map((operand) => reshape(operand, type));
  return partByPart(use.text, type, matrices, (rows) => {
    const row = checkCall(use, rows, scope);
    if (row.type !== partTypes(type)[0]) throw new InputError(`${use.text} cannot be applied to a matrix`);
    return row;
  });
}

function hlslSpecial(use: Token, operands: Expression[], scope: Scope, isIntrinsic: boolean): Expression | undefined {
  if (use.text === 'mul' && operands.length === 2) return multiply(use, operands, scope);
  return isIntrinsic ? applyToRows(use, operands, scope) : undefined;
}

export function checkCall(use: Token, operands: Expression[], scope: Scope): Expression {
  const { language } = scope;
  const declared = scope.stage.functions.find(use) ?? [];
  const intrinsics = intrinsicSignatures(use.text, operands, scope.stage);
  const best = bestSignature([...declared, ...(intrinsics ?? [])], operands, language);
  if (best) return applySignature(best, operands, use, language);
  const special = language === 'hlsl' && hlslSpecial(use, operands, scope, Boolean(intrinsics));
  if (special) return special;
  if (declared.length === 0 && !intrinsics && (use.text !== 'mul' || language === 'glsl'))
    throw refusedIntrinsic(use.text) ?? new InputError(`there is no function '${use.text}'`);
  throw new InputError(
    `'${use.text}' does not take (${operands.map(({ type }) => describe(type, language)).join(', ')})`,
  );
}

export function checkMethod(use: Token, object: Expression, operands: Expression[], scope: Scope): Expression {
  const { type } = object;
  if (use.text === 'length' && operands.length === 0 && type.kind !== 'struct' && partTypes(type).length > 0)
    return literal(INT, partTypes(type).length);
  if (type.kind !== 'sampler' || scope.language === 'glsl')
    throw new InputError(`${describe(type, scope.language)} has no method '${use.text}'`);
  const result = checkCall({ ...use, text: `.${use.text}` }, [object, ...operands], scope);
  return type.texel && result.type === VEC4 ? reshape(result, type.texel) : result;
}
