import { formatPlace, toDiagnostic, type Diagnostic } from '../../core/diagnostic.ts';
import type { ConvertResult } from './types.ts';

/** The work failed, or with the code `usage` was asked for wrongly and never began. */
export class DrydockError extends Error {
  override readonly name = 'DrydockError';

  constructor(
    readonly code: 'failed' | 'usage',
    message: string,
    /** The errors with their places, and the warnings that came before them. */
    readonly diagnostics: Diagnostic[] = [],
    /** Of `convert`, which goes on past a bad file. */
    readonly result?: ConvertResult,
  ) {
    super(message);
  }
}

/** A program knows an option as `maxDistance`, and a terminal as `--max-distance`. */
type Wording = (spell: (option: string) => string) => string;

export class UsageError extends DrydockError {
  readonly wording: Wording;

  constructor(message: string | Wording) {
    const wording = typeof message === 'string' ? (): string => message : message;
    super(
      'usage',
      wording((option) => `"${option}"`),
    );
    this.wording = wording;
  }
}

export function failure(diagnostics: Diagnostic[], result?: ConvertResult): DrydockError {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const message = errors.map((error) => `${formatPlace(error)}: ${error.message}`).join('\n');
  return new DrydockError('failed', message, diagnostics, result);
}

/** Describes what `work` throws as a failure with `file`, after the diagnostics that it has added by then. */
export async function failingAs<Result>(
  file: string,
  signal: AbortSignal | undefined,
  work: (diagnostics: Diagnostic[]) => Promise<Result>,
): Promise<Result> {
  const diagnostics: Diagnostic[] = [];
  try {
    return await work(diagnostics);
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof DrydockError ? error : failure([...diagnostics, toDiagnostic(error, file)]);
  }
}
