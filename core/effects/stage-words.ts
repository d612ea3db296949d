import type { StageName } from '../shaders/program.ts';

/** How file names tell the stages apart, in spellings that go together. */
export const STAGE_WORDS: Record<StageName, string>[] = [
  { vertex: 'vertex', fragment: 'fragment' },
  { vertex: 'vertex', fragment: 'pixel' },
  { vertex: 'vert', fragment: 'frag' },
  { vertex: 'vshader', fragment: 'fshader' },
  { vertex: 'glslv', fragment: 'glslf' },
  { vertex: 'vsh', fragment: 'fsh' },
  { vertex: 'vsh', fragment: 'psh' },
  { vertex: 'vs', fragment: 'fs' },
  { vertex: 'vs', fragment: 'ps' },
  { vertex: 'vp', fragment: 'fp' },
];

export const otherStage = (stage: StageName): StageName => (stage === 'vertex' ? 'fragment' : 'vertex');
