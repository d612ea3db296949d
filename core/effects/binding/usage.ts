import type { DeclaredUniform, Program } from '../../shaders/program.ts';

// What a name leaves open is read from the generated GLSL, which is regular and has no macros.

/** Whether the author wrote `mul(v, M)` or `v * M` more often than the other way round. */
export function usesRowVectors({ vertex, uniforms }: Program): boolean {
  const matrices = new Set([...vertex.text.matchAll(/\bmat[34](?:x[34])? (\w+)/g)].map(([, name]) => name));
  const isVector = (word: string): boolean => /^[a-z_)]/i.test(word) && !matrices.has(word) && !/^mat\d/.test(word);
  let leads = 0;
  for (const [, left, right] of vertex.text.matchAll(/(\b\w+|\))(?= \* (\w+))/g))
    leads += Number(matrices.has(left) && isVector(right)) - Number(isVector(left) && matrices.has(right));
  // Where matrices are listed by rows, the compiler has turned each product round.
  return uniforms.some(({ listsRows }) => listsRows) ? leads > 0 : leads < 0;
}

/** A light's "direction" points either way. A shader that turns it round, other than to reflect it, wants it shining. */
export function isNegated({ name }: DeclaredUniform, { vertex, fragment }: Program): boolean {
  const negation = new RegExp(String.raw`[(,=*] ?(?<!reflect\(+)-\(*(normalize\(+)?${name}\b`);
  return negation.test(vertex.text) || negation.test(fragment.text);
}
