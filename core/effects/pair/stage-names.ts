import { basename } from 'pathe';
import { decodeText } from '../../text/scanner.ts';
import { isShaderText } from '../shader-text.ts';

export type Stage = 'vertex' | 'fragment';

/** Spellings that go together. */
const PARTNERS: Record<Stage, string>[] = [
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

const STAGES: Stage[] = ['vertex', 'fragment'];

/** The stage that a file's name gives it, as in `a.vert`, `a.fs.glsl`, `a_ps.hlsl` and `vertex.glsl`. */
export function stageNamed(fileName: string): Stage | undefined {
  const word = stageWordOf(fileName.toLowerCase());
  return STAGES.find((stage) => PARTNERS.some((partners) => partners[stage] === word));
}

/** The name alone is not enough: `.fs` is also F#. */
export function isStageFile(bytes: Uint8Array, path: string): boolean {
  return stageNamed(basename(path)) !== undefined && isShaderText(path, decodeText(bytes));
}

/** Names to try for the other stage, best first. `lit_vert.vert` may have `lit_frag.frag`. */
export function partnerNames(fileName: string, stage: Stage): string[] {
  const [name, other] = [fileName.toLowerCase(), otherStage(stage)];
  const word = stageWordOf(name) ?? '';
  const at = name.lastIndexOf(`${word}${/\.(glsl|hlsl|cg)$/.exec(name)?.[0] ?? ''}`);
  const [before, after] = [name.slice(0, at), name.slice(at + word.length)];
  const own = PARTNERS.filter((partners) => partners[stage] === word);
  const stems = [before, ...PARTNERS.map((partners) => before.replace(partners[stage], partners[other]))];
  return [...new Set(stems.flatMap((stem) => [...own, ...PARTNERS].map((partners) => stem + partners[other] + after)))];
}

export function otherStage(stage: Stage): Stage {
  return stage === 'vertex' ? 'fragment' : 'vertex';
}

/** `.ps` is more often PostScript, so it can be a partner but is never taken for a shader by itself. */
function stageWordOf(name: string): string | undefined {
  return (/(?:^|[._-])([a-z]+)\.(?:glsl|hlsl|cg)$/.exec(name) ?? /\.(?!ps$)(\w+)$/.exec(name))?.[1];
}
