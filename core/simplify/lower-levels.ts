import { countOf, InputError } from '../diagnostic.ts';
import { isLowerLevel, type Level } from '../model/levels.ts';
import type { Model } from '../model/model.ts';
import { startReducer, type Reduction } from './reducer.ts';
import { drawnBy, drawnDiagonalOf, regionsOf, type Run } from './runs.ts';
import { unmetTarget } from './unmet-target.ts';

/** Seams hold while that makes the error no more than this many times larger, or leaves it under a share of the size. */
const [MOST_COST, SMALL_ERROR] = [2, 0.005];

export interface LowerLevels {
  /** From level 1 on. */
  reductions: Reduction[];
  /** From level 0 on, which has no error. */
  levels: Omit<Level, 'file'>[];
}

/**
 * `wanted` are shares such as `50%`, and counts. Each level has only vertices of the model itself, and so can share its
 * materials, its maps and its skin.
 */
export async function lowerLevels(model: Model, runs: Run[], wanted: string[]): Promise<LowerLevels> {
  const [whole, diagonal] = [drawnBy(runs), drawnDiagonalOf(model)];
  if (whole === 0) throw new InputError('it has only points and lines, so it can have no levels of detail');
  const named = runs.map(({ node }) => model.nodes[node].name).find(isLowerLevel);
  if (named) throw new InputError(`it has levels of detail of its own already, such as "${named}"`);
  const kept = model.materials.map(() => ({ uvs: true, normals: true }));
  const reducer = await startReducer(model, runs, kept);
  const loose = { mayCrossSeams: true, regions: regionsOf(model, runs) };
  const result: LowerLevels = { reductions: [], levels: [{ triangles: whole, error: 0, errorShare: 0 }] };
  for (const [at, text] of wanted.entries()) {
    const target = text.endsWith('%') ? Math.floor((whole * parseFloat(text)) / 100) : Number(text);
    const above = result.levels[at].triangles;
    if (target >= above)
      throw new InputError(
        `level ${at + 1} (${text}) must have fewer than the ${countOf(above, 'triangle')} of level ${at}`,
      );

    const held = reducer.reduce(target, {});
    const free = held.error > SMALL_ERROR * diagonal ? reducer.reduce(target, loose) : held;
    const reduction = held.error <= MOST_COST * free.error ? held : free;
    const { error } = reduction;
    if (error === Infinity)
      throw unmetTarget(`level ${at + 1} (${text})`, target, (count) => reducer.reduce(count, loose));
    result.reductions.push(reduction);
    result.levels.push({ triangles: drawnBy(reduction.runs), error, errorShare: error / diagonal || 0 });
  }
  return result;
}
