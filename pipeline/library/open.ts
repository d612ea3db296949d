import type { Asset } from '../../core/asset/asset.ts';
import { summarise } from '../../core/checks/summary.ts';
import { mapsOf, type Material } from '../../core/model/material.ts';
import type { Vec3 } from '../../core/model/model.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { openInput } from '../open/open-input.ts';
import { failingAs } from './errors.ts';
import { modelFlagsOf, pathOf } from './options.ts';
import type { MaterialInfo, OpenOptions, OpenResult, Path } from './types.ts';

/** `skipsTangents` is for a caller that wants only the summary. */
export async function open(file: Path, options: OpenOptions, skipsTangents = false): Promise<OpenResult> {
  const [path, flags] = [pathOf(file), modelFlagsOf(options)];
  return failingAs(path, options.signal, async () => {
    const opened = await openInput(path, { ...flags, skipsTangents }, new DiskFiles());
    const { format, model, asset, variants, diagnostics } = opened;
    const summary = summarise(model, variants);
    const bounds = { min: summary.bounds.min.map(shortest) as Vec3, max: summary.bounds.max.map(shortest) as Vec3 };
    const materials = model.materials.map(describeMaterial);
    return { format, ...summary, bounds, materials, diagnostics, model, asset: asset && withoutSource(asset) };
  });
}

/** What a reader carries along for an export is no plain data. */
function withoutSource({ nodes, materials, clips, extras, copyright }: Asset): Asset {
  return { nodes, materials, clips, extras, copyright };
}

/** The fewest digits that give the same 32-bit float, so that 0.1 is not printed as 0.10000000149. */
function shortest(value: number): number {
  // One that counts from a far origin holds more than a float.
  if (Math.fround(value) !== value) return Number(value.toPrecision(13));
  return (
    [6, 7, 8].map((digits) => Number(value.toPrecision(digits))).find((short) => Math.fround(short) === value) ?? value
  );
}

function describeMaterial(material: Material): MaterialInfo {
  const maps = mapsOf(material).map(([slot, { asked, found, uv, embedded }]) => [
    slot,
    { asked, found, uv, ...(embedded && { embedded: true }) },
  ]);
  return { name: material.name, maps: Object.fromEntries(maps) as MaterialInfo['maps'] };
}
