import { countOf, toDiagnostic } from '../../core/diagnostic.ts';
import { mapsOf, type Material } from '../../core/model/material.ts';
import { summarise, type ModelSummary } from '../../core/checks/summary.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { type ModelFlags } from './flags.ts';
import { openInput } from '../../pipeline/open/open-input.ts';
import { printable, printJson, report, shortPath } from './terminal.ts';

export async function info(file: string, { json }: { json?: boolean }, flags: ModelFlags): Promise<void> {
  const path = absolute(file);
  try {
    const { format, model, diagnostics } = await openInput(path, flags, new DiskFiles());
    const summary = summarise(model);
    const bounds = { min: summary.bounds.min.map(shortest), max: summary.bounds.max.map(shortest) };
    if (json) printJson({ format, ...summary, bounds, materials: model.materials.map(describeMaterial), diagnostics });
    else console.log(asLines(format, summary, model.materials).map(printable).join('\n'));
    report(diagnostics);
  } catch (error) {
    const diagnostics = [toDiagnostic(error, path)];
    if (json) printJson({ diagnostics });
    report(diagnostics);
  }
}

/** The fewest digits that give the same 32-bit float, so that 0.1 is not printed as 0.10000000149. */
function shortest(value: number): number {
  return (
    [6, 7, 8].map((digits) => Number(value.toPrecision(digits))).find((short) => Math.fround(short) === value) ?? value
  );
}

function describeMaterial(material: Material): object {
  const maps = mapsOf(material).map(([slot, { asked, found, uv, embedded }]) => [
    slot,
    { asked, found, uv, ...(embedded && { embedded: true }) },
  ]);
  return { name: material.name, maps: Object.fromEntries(maps) };
}

function asLines(
  format: string,
  { triangles, vertices, objects, bounds }: ModelSummary,
  materials: Material[],
): string[] {
  const counts = [countOf(triangles, 'triangle'), countOf(vertices, 'vertex', 'vertices'), countOf(objects, 'object')];
  const size = bounds.max.map((value, axis) => Number((value - bounds.min[axis]).toPrecision(5)));
  return [
    `${format.toUpperCase()}: ${counts.join(', ')}`,
    `Size: ${size.join(' x ')} (Y up)`,
    ...materials.flatMap((material) => [
      `Material "${material.name}"`,
      ...mapsOf(material).map(([slot, { asked, found, uv, embedded }]) => {
        const source = embedded ? `${asked} (embedded)` : found === null ? `${asked} (missing)` : shortPath(found);
        return `  ${slot.padEnd(8)} ${source}${uv > 0 ? `, UV set ${uv}` : ''}`;
      }),
    ]),
  ];
}
