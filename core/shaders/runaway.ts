import { InputError, type Place } from '../diagnostic.ts';
import { overLimit, type Limit } from '../limits.ts';

/** A file that asks for endless work. It ends the reading, since each further pass or material might ask again. */
export class Runaway extends InputError {}

export function stopRunaway(limit: Limit, amount: number, { file, line, column }: Partial<Place> = {}): void {
  if (amount > limit.most) throw new Runaway(overLimit(limit), file ? { file, line, column } : {});
}

/** A fault in the user's files, after which the rest of them can still be read. */
export function isRecoverable(error: unknown): error is InputError {
  return error instanceof InputError && !(error instanceof Runaway);
}

/** Counts work towards a limit. */
export class Allowance {
  private spent = 0;

  constructor(private readonly limit: Limit) {}

  spend(amount: number, place?: Partial<Place>): void {
    this.spent += amount;
    if (this.spent > this.limit.most) stopRunaway(this.limit, this.spent, place);
  }
}
