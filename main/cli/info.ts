import { countOf } from '../../core/diagnostic.ts';
import { mapsOf } from '../../core/model/material.ts';
import { shortPath } from '../../pipeline/files/typed-path.ts';
import { DrydockError } from '../../pipeline/library/errors.ts';
import { open } from '../../pipeline/library/open.ts';
import type { OpenOptions, OpenResult } from '../../pipeline/library/types.ts';
import { printable, printJson, report } from './terminal.ts';

export async function runInfo(file: string, { json, ...options }: OpenOptions & { json?: boolean }): Promise<void> {
  try {
    const opened = await open(file, options, true);
    const { model, asset: _, ...summary } = opened;
    if (json) printJson(summary);
    else console.log(asLines(opened).map(printable).join('\n'));
    report(opened.diagnostics);
  } catch (error) {
    if (json && error instanceof DrydockError && error.code === 'failed') printJson({ diagnostics: error.diagnostics });
    throw error;
  }
}

const listed = (title: string, names?: string[]): string[] =>
  names ? [`${title}: ${names.map((name) => `"${name}"`).join(', ')}`] : [];

function asLines(opened: OpenResult): string[] {
  const { format, triangles, vertices, points, lines, objects, lights, bounds, materials } = opened;
  const counts = [
    countOf(triangles, 'triangle'),
    countOf(vertices, 'vertex', 'vertices'),
    ...(points ? [countOf(points, 'point')] : []),
    ...(lines ? [countOf(lines, 'line')] : []),
    countOf(objects, 'object'),
    ...(lights ? [countOf(lights, 'light')] : []),
  ];
  const size = bounds.max.map((value, axis) => Number((value - bounds.min[axis]).toPrecision(5)));
  return [
    `${format.toUpperCase()}: ${counts.join(', ')}`,
    `Size: ${size.join(' x ')} (Y up)`,
    ...listed('Variants', opened.variants),
    ...listed('Cameras', opened.cameras),
    ...materials.flatMap((material) => [
      `Material "${material.name}"`,
      ...mapsOf(material).map(([slot, { asked, found, uv, embedded }]) => {
        const source = embedded ? `${asked} (embedded)` : found === null ? `${asked} (missing)` : shortPath(found);
        return `  ${slot.padEnd(8)} ${source}${uv > 0 ? `, UV set ${uv}` : ''}`;
      }),
    ]),
  ];
}
