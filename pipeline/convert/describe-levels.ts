import { countOf } from '../../core/diagnostic.ts';
import type { Level } from '../../core/model/levels.ts';

type Measured = Omit<Level, 'file'>;

/** The lower levels were measured from the first, which `simplified` says is that far from the source already. */
export function levelsOf(output: string, simplified?: Measured, written?: Measured[]): Level[] | undefined {
  if (!written) return simplified && [{ file: output, ...simplified }];
  return written.map((level) => ({
    file: output,
    ...level,
    error: level.error + (simplified?.error ?? 0),
    errorShare: level.errorShare + (simplified?.errorShare ?? 0),
  }));
}

/** A whole sentence for each. */
export function describeLevels(levels: Level[]): string[] {
  const short = (value: number): number => Number(value.toPrecision(2));
  if (levels.length === 1 && levels[0].error === 0) return [];
  return levels.map(({ triangles, error, errorShare }, at) => {
    const distance = `an error of ${short(error)}, which is ${short(100 * errorShare)}% of its size`;
    if (levels.length === 1) return `It has ${distance}.`;
    return `LOD${at} has ${countOf(triangles, 'triangle')} and ${error > 0 ? distance : 'no error'}.`;
  });
}
