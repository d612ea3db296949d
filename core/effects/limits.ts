import type { Limit } from '../limits.ts';

/** Beside those of `core/limits.ts`. Each is far above what the largest real effect needs. */
export const EFFECT_LIMITS = {
  fileBytes: { most: 4_000_000, text: '4 MB for an effect or a shader' },
  passes: { most: 1000, text: '1000 passes in an effect' },
  searches: { most: 10_000, text: '10,000 files named in an effect' },
  scriptWords: { most: 500_000, text: '500,000 words in a script' },
  inheritedWords: { most: 1_000_000, text: "1 million words in a script's materials, with all that they inherit" },
  scriptCommands: { most: 10_000, text: "10,000 commands run by an effect's scripts" },
  stateTerms: { most: 1_000_000, text: "1 million terms in the values of an effect's states" },
  agalLines: { most: 50_000, text: '50,000 lines of AGAL' },
  agalProblems: { most: 1000, text: '1000 problems in an AGAL program' },
  agalPrograms: { most: 128, text: '128 AGAL programs in a file' },
  actionScriptBytes: { most: 2_000_000, text: '2 MB for ActionScript' },
  actionScriptString: { most: 500_000, text: '500,000 characters in a string' },
  actionScriptSteps: { most: 2_000_000, text: '2 million steps to search ActionScript for AGAL' },
} as const satisfies Record<string, Limit>;
