import { InputError, type Place } from './diagnostic.ts';

export interface Limit {
  most: number;
  text: string;
}

export const LIMITS = {
  textBytes: { most: 500_000_000, text: '500 MB for a text file' },
  binaryBytes: { most: 2_000_000_000, text: '2 GB for a binary file' },
  denseBytes: { most: 2_000_000_000, text: '2 GB for a high model' },
  luaBytes: { most: 100_000_000, text: '100 MB for a Lua file' },
  triangles: { most: 20_000_000, text: '20 million triangles' },
  objects: { most: 1_000_000, text: 'a million nodes or instances' },
  /** Each takes far more room in memory than in the file. */
  records: { most: 10_000_000, text: '10 million tags, records or entries of a list' },
  imageSide: { most: 16_384, text: '16384 pixels a side' },
  nesting: { most: 256, text: '256 levels of nesting' },
  includes: { most: 256, text: '256 levels of includes' },
  macroExpansion: { most: 16_000_000, text: '16 MB of macro expansion' },
  scriptStatements: { most: 20_000, text: '20,000 statements in a material, with all that it inherits' },
  shaderNesting: { most: 200, text: '200 levels of nesting in a shader' },
  shaderTerms: { most: 1_000_000, text: '1 million terms in a shader' },
  shaderVectors: { most: 4096, text: '4096 vectors in a variable, or in the uniforms of a stage' },
  shaderParameters: { most: 255, text: '255 parameters of a function' },
  shaderSamplers: { most: 16, text: '16 textures in a stage' },
  shaderVaryings: { most: 30, text: '30 vectors between the stages' },
  // Each of these is over ten times what the largest real shader needs.
  shaderTokens: { most: 500_000, text: '500,000 tokens in a shader, with its includes and macro expansion' },
  shaderNameLength: { most: 1024, text: '1024 characters in a name' },
  shaderOverloads: { most: 256, text: '256 functions of one name' },
  assemblyLength: { most: 200_000, text: '200,000 characters of assembly' },
} as const satisfies Record<string, Limit>;

export function overLimit(limit: Limit): string {
  return `this is over the limit of ${limit.text}`;
}

export function enforceLimit(limit: Limit, amount: number, place: Partial<Place> = {}): void {
  if (amount > limit.most) throw new InputError(overLimit(limit), place);
}

/** Enforces a limit on the sum of the amounts that it is given. */
export function tally(limit: Limit): (amount: number) => void {
  let sum = 0;
  return (amount) => enforceLimit(limit, (sum += amount));
}
