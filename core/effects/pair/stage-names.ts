import { basename } from '../../files/paths.ts';
import { STAGE_NAMES, type StageName } from '../../shaders/program.ts';
import { decodeText } from '../../text/text-file.ts';
import { isShaderText } from '../shader-text.ts';
import { otherStage, STAGE_WORDS } from '../stage-words.ts';

/** The stage that a file's name gives it, as in `a.vert`, `a.fs.glsl`, `a_ps.hlsl` and `vertex.glsl`. */
export function stageNamed(fileName: string): StageName | undefined {
  const word = stageWordOf(fileName.toLowerCase());
  return STAGE_NAMES.find((stage) => STAGE_WORDS.some((words) => words[stage] === word));
}

/** The name alone is not enough: `.fs` is also F#. */
export function isStageFile(bytes: Uint8Array, path: string): boolean {
  return stageNamed(basename(path)) !== undefined && isShaderText(path, decodeText(bytes));
}

/** Names to try for the other stage, best first. `lit_vert.vert` may have `lit_frag.frag`. */
export function partnerNames(fileName: string, stage: StageName): string[] {
  const [name, other] = [fileName.toLowerCase(), otherStage(stage)];
  const word = stageWordOf(name) ?? '';
  const at = name.lastIndexOf(`${word}${/\.(glsl|hlsl|cg)$/.exec(name)?.[0] ?? ''}`);
  const [before, after] = [name.slice(0, at), name.slice(at + word.length)];
  const own = STAGE_WORDS.filter((words) => words[stage] === word);
  const stems = [before, ...STAGE_WORDS.map((words) => before.replace(words[stage], words[other]))];
  return [...new Set(stems.flatMap((stem) => [...own, ...STAGE_WORDS].map((words) => stem + words[other] + after)))];
}

/** `.ps` is more often PostScript, so it can be a partner but is never taken for a shader by itself. */
function stageWordOf(name: string): string | undefined {
  return (/(?:^|[._-])([a-z]+)\.(?:glsl|hlsl|cg)$/.exec(name) ?? /\.(?!ps$)(\w+)$/.exec(name))?.[1];
}
