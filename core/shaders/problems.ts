import { InputError, toDiagnostic, warning, type Diagnostic, type Place } from '../diagnostic.ts';
import { errorAt, placeOf, type Token } from './preprocessor/tokens.ts';
import { isRecoverable } from './runaway.ts';

const MOST_ERRORS = 20;
const MOST_WARNINGS = 100;
/** A macro, or a declaration that is used often, gives the same error again and again. */
const MOST_REPEATS = 1000;

/** Gathers what is wrong with a program, so that one fault does not hide the next. */
export class Problems {
  private readonly found = new Map<string, Diagnostic>();
  private readonly counts = { error: 0, warning: 0, repeats: 0 };

  get diagnostics(): Diagnostic[] {
    return [...this.found.values()];
  }

  get hasErrors(): boolean {
    return this.counts.error > 0;
  }

  /** There are so many errors that looking for more would not help. */
  get isFull(): boolean {
    return this.counts.error >= MOST_ERRORS || this.counts.repeats >= MOST_REPEATS;
  }

  add(diagnostic: Diagnostic): void {
    const { severity } = diagnostic;
    if (this.isFull || (severity === 'warning' && this.counts.warning >= MOST_WARNINGS)) return;
    const key = JSON.stringify(diagnostic);
    if (!this.found.has(key)) this.counts[severity === 'error' ? severity : 'warning']++;
    else if (severity === 'error') this.counts.repeats++;
    this.found.set(key, diagnostic);
  }

  warn(message: string, place: Place): void {
    this.add(warning(message, placeOf(place)));
  }

  /** Runs a step, and notes its fault if it has one. `place` serves for a fault that names none. */
  attempt<Result>(place: Place, step: () => Result): Result | undefined {
    if (this.isFull) return undefined;
    try {
      return step();
    } catch (error) {
      if (!isRecoverable(error)) throw error;
      this.add(
        toDiagnostic(error.place.file ? error : new InputError(error.message, placeOf(place), error.code), place.file),
      );
      return undefined;
    }
  }
}

/** Gives a place to the faults of a step that knows none. */
export function blame<Result>(token: Token, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw isRecoverable(error) && !error.place.file ? errorAt(token, error.message, error.code) : error;
  }
}

export function unsupported(what: string): InputError {
  return new InputError(`WebGL2 has no ${what}`, {}, 'unsupported');
}
