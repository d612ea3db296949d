import { countOf, formatPlace, hasErrors, toDiagnostic, warning, type Diagnostic } from '../diagnostic.ts';
import { isAbsolute } from '../files/paths.ts';
import { isRecoverable } from '../shaders/runaway.ts';
import type { EffectFile } from './effect.ts';

const MOST_LISTED = 1000;
const LONGEST_MESSAGE = 600;

/** Runs a step, and adds its fault to `diagnostics`, so that the next pass or material is read all the same. */
export function attempt<Result>(file: string, diagnostics: Diagnostic[], step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    if (!isRecoverable(error)) throw error;
    diagnostics.push(toDiagnostic(error, file));
    return undefined;
  }
}

/** Reads one of a file's effects. Its fault is a failure of the part of this name, and spares the others. */
export function readPart(name: string, file: string, read: () => EffectFile | undefined): EffectFile {
  const thrown: Diagnostic[] = [];
  const part = attempt(file, thrown, read) ?? { effects: [], diagnostics: thrown };
  const { diagnostics } = part;
  return hasErrors(diagnostics) ? { ...part, failures: [{ path: [name], diagnostics }] } : part;
}

export function joinParts(parts: EffectFile[]): EffectFile {
  return {
    effects: parts.flatMap(({ effects }) => effects),
    failures: parts.flatMap(({ failures = [] }) => failures),
    diagnostics: parts.flatMap(({ diagnostics }) => diagnostics),
  };
}

/** Each once, since passes share shaders, and no more than anyone would read. Errors are the last to be left out. */
export function forListing(diagnostics: Diagnostic[], file: string): Diagnostic[] {
  const readable = diagnostics.map(({ code, ...each }) => shortened(onDisk(each, file)));
  const distinct = [...new Map(readable.map((each) => [JSON.stringify(each), each])).values()];
  if (distinct.length <= MOST_LISTED) return distinct;
  const errorsFirst = distinct.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const rest = warning(`and ${countOf(distinct.length - MOST_LISTED, 'more problem')}`, { file });
  return [...errorsFirst.slice(0, MOST_LISTED), rest];
}

/** Code that Drydock supplies, and a name in a `#line`, are no files that the user could open. */
function onDisk(diagnostic: Diagnostic, file: string): Diagnostic {
  if (isAbsolute(diagnostic.file)) return diagnostic;
  return { severity: diagnostic.severity, message: `${diagnostic.message} (at ${formatPlace(diagnostic)})`, file };
}

/** What makes a message long is the word that it quotes, so both of its ends are kept. */
function shortened(diagnostic: Diagnostic): Diagnostic {
  const { message } = diagnostic;
  if (message.length <= LONGEST_MESSAGE) return diagnostic;
  return {
    ...diagnostic,
    message: `${message.slice(0, LONGEST_MESSAGE / 2)}...${message.slice(-LONGEST_MESSAGE / 2)}`,
  };
}
