import { hasErrors, InputError } from '../../diagnostic.ts';
import { basename, dirname, join, stemOf } from '../../files/paths.ts';
import type { StageName } from '../../shaders/program.ts';
import type { EffectContext, EffectReader } from '../effect.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import { otherStage, STAGE_WORDS } from '../stage-words.ts';
import { readComments } from './binding/notes.ts';
import { lower } from './lower.ts';
import { type ProgramFile, readPrograms } from './read-programs.ts';

/** A letter is enough here, since only a file that holds the other program is taken. */
const WORDS = [...STAGE_WORDS, { vertex: 'v', fragment: 'f' }];

/** The file beside this one whose name differs only in the word for the stage. */
function readPartner(stage: StageName, { file, files }: EffectContext): ProgramFile {
  const other = otherStage(stage);
  const name = basename(file).toLowerCase();
  const wanted = WORDS.flatMap((words) =>
    [...name.matchAll(new RegExp(words[stage], 'g'))].map(
      ({ 0: word, index }) => name.slice(0, index) + words[other] + name.slice(index + word.length),
    ),
  );
  const entries = files.list(dirname(file)).filter(({ isFolder }) => !isFolder);
  const entry = wanted.flatMap((each) => entries.filter((listed) => listed.name.toLowerCase() === each)).at(0);
  const path = entry && join(dirname(file), entry.name);
  const partner = path ? readPrograms(files.read(path, EFFECT_LIMITS.fileBytes), path) : undefined;
  if (partner?.shaders.every((shader) => shader.stage === other)) return partner;
  const advice = 'put both in one file, or name two files like fog.vertex.agal and fog.fragment.agal';
  throw new InputError(`this is a ${stage} program with no ${other} program: ${advice}`, { file });
}

/** AGAL as text or bytecode: both stages in one file, or one with its partner beside it. */
export const readAgal: EffectReader = (bytes, context) => {
  const opened = readPrograms(bytes, context.file);
  const isHalf = opened.shaders.length === 1 && !hasErrors(opened.diagnostics);
  const parts = isHalf ? [opened, readPartner(opened.shaders[0].stage, context)] : [opened];
  const diagnostics = parts.flatMap((part) => part.diagnostics);
  const shaders = parts.flatMap((part) => part.shaders);
  const [vertex, fragment] = shaders[0]?.stage === 'vertex' ? shaders : shaders.toReversed();
  if (hasErrors(diagnostics) || !fragment) return { effects: [], diagnostics };
  const notes = readComments(parts.flatMap(({ lines }) => lines));
  const sources = parts.map(({ source }) => source);
  const lowered = lower(stemOf(context.file), { vertex, fragment }, notes, sources);
  return { effects: lowered.effects, diagnostics: [...diagnostics, ...lowered.diagnostics] };
};
