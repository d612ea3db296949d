import { InputError, toDiagnostic, warning, type Diagnostic, type Place } from '../diagnostic.ts';
import { errorAt, placeOf, type Token } from './preprocessor/tokens.ts';

const MOST_ERRORS = 20;

/** Gathers what is wrong with a program, so that one fault does not hide the next. */
export class Problems {
  private readonly found = new Map<string, Diagnostic>();
  private errorCount = 0;

  get diagnostics(): Diagnostic[] {
    return [...this.found.values()];
  }

  get hasErrors(): boolean {
    return this.errorCount > 0;
  }

  /** There are so many errors that looking for more would not help. */
  get isFull(): boolean {
    return this.errorCount >= MOST_ERRORS;
  }

  add(diagnostic: Diagnostic): void {
    const key = JSON.stringify(diagnostic);
    if (this.isFull || this.found.has(key)) return;
    this.found.set(key, diagnostic);
    if (diagnostic.severity === 'error') this.errorCount++;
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
      if (!(error instanceof InputError)) throw error;
      this.add(toDiagnostic(error.place.file ? error : new InputError(error.message, placeOf(place)), place.file));
      return undefined;
    }
  }
}

/** Gives a place to the faults of a step that knows none. */
export function blame<Result>(token: Token, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw error instanceof InputError && !error.place.file ? errorAt(token, error.message) : error;
  }
}

export function unsupported(what: string): InputError {
  return new InputError(`WebGL2 has no ${what}`);
}
