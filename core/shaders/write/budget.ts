import type { Place } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { stopRunaway } from '../runaway.ts';
import type { Routine } from '../typed/tree.ts';

/** Keeps a shader within what a driver takes. Drivers inline every call, so a function counts each time. */
export class Budget {
  /** The author's line that is being written. */
  place?: Place;
  private depth = 0;
  private deepest = 0;
  private terms = 0;
  private readonly costs = new Map<Routine, { height: number; terms: number }>();

  /** Writes one term, one level further down. */
  at<Result>(place: Place | undefined, write: () => Result): Result {
    const outer = this.place;
    if (place?.file) this.place = place;
    this.spend(++this.depth, 1);
    const result = write();
    this.depth--;
    this.place = outer;
    return result;
  }

  /** `define` runs on a function's first call only. */
  call(routine: Routine, define: () => void): void {
    const cost = this.costs.get(routine);
    if (cost) return this.spend(this.depth + cost.height, cost.terms);
    const { deepest, terms } = this;
    this.deepest = this.depth;
    define();
    this.costs.set(routine, { height: this.deepest - this.depth, terms: this.terms - terms });
    this.deepest = Math.max(this.deepest, deepest);
  }

  private spend(depth: number, terms: number): void {
    this.deepest = Math.max(this.deepest, depth);
    this.terms += terms;
    enforceLimit(LIMITS.shaderNesting, depth, this.place);
    stopRunaway(LIMITS.shaderTerms, this.terms, this.place);
  }
}
