import { InputError } from '../../core/diagnostic.ts';
import { dirname, join, stemOf } from '../../core/files/paths.ts';
import { orderForVertexCache } from '../../core/geometry/vertex-cache.ts';
import { isLowerLevel, levelName, withoutLevel, type Level } from '../../core/model/levels.ts';
import type { Model } from '../../core/model/model.ts';
import { lowerLevels } from '../../core/simplify/lower-levels.ts';
import { reducedModel } from '../../core/simplify/reduced-model.ts';
import { runsOf } from '../../core/simplify/runs.ts';

/** The lower levels of a `.bin`, by the files that they go into, and all its levels. */
export async function binLevelsOf(
  model: Model,
  output: string,
  wanted: string[],
): Promise<{ lower: Map<string, Model>; levels: Level[] }> {
  const stem = stemOf(output);
  if (isLowerLevel(stem))
    throw new InputError(`"${stem}" is named as a lower level of detail, so it gets none of its own`);
  const { reductions, levels } = await lowerLevels(model, runsOf(model), wanted);
  const fileOf = (level: number): string =>
    level === 0 ? output : join(dirname(output), `${levelName(withoutLevel(stem), level)}.bin`);
  const lower = new Map<string, Model>();
  for (const [at, reduction] of reductions.entries())
    lower.set(fileOf(at + 1), await orderForVertexCache(reducedModel(model, reduction)));
  return { lower, levels: levels.map((level, at) => ({ file: fileOf(at), ...level })) };
}
