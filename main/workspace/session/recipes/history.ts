import { diff, type Patch } from '../../../../core/recipe/patch.ts';
import { mapFiles, type Recipe } from '../../../../core/recipe/recipe.ts';

const MOST_STEPS = 500;

interface Step {
  /** Both are without the flags. */
  before: Recipe;
  after: Recipe;
  /** The flags that it put an end to. */
  ended: Patch;
  gesture?: string;
}

/** The steps to undo and to redo. */
export class History {
  private readonly done: Step[] = [];
  private undone: Step[] = [];

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** A gesture that ends where it began leaves no step. */
  record(step: Step): void {
    const last = this.done.at(-1);
    const goesOn = step.gesture !== undefined && last?.gesture === step.gesture && last.after === step.before;
    const whole = goesOn ? { ...step, before: last.before, ended: [...last.ended, ...step.ended] } : step;
    if (goesOn) this.done.pop();
    if (diff(whole.before, whole.after).length === 0 && whole.ended.length === 0) return;
    this.done.push(whole);
    this.done.splice(0, this.done.length - MOST_STEPS);
    this.undone = [];
  }

  /** For files that the recipe now knows by another path. */
  rename(paths: Map<string, string>): void {
    const renamed = (recipe: Recipe): Recipe => mapFiles(recipe, (path) => paths.get(path) ?? path);
    for (const step of [...this.done, ...this.undone])
      [step.before, step.after] = [renamed(step.before), renamed(step.after)];
  }

  undo(): Step | undefined {
    const steps = this.done.splice(-1);
    this.undone.push(...steps);
    return steps.at(0);
  }

  redo(): Step | undefined {
    const steps = this.undone.splice(-1);
    this.done.push(...steps);
    return steps.at(0);
  }
}
