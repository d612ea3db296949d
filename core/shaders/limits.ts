import type { Limit } from '../limits.ts';

/** Beside those of `core/limits.ts`. Each is over ten times what the largest real shader needs. */
export const SHADER_LIMITS = {
  tokens: { most: 500_000, text: '500,000 tokens in a shader, with its includes and macro expansion' },
  nameLength: { most: 1024, text: '1024 characters in a name' },
  overloads: { most: 256, text: '256 functions of one name' },
  assemblyLength: { most: 200_000, text: '200,000 characters of assembly' },
} as const satisfies Record<string, Limit>;
