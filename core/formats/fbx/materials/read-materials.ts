import { getOrInsert, memoize } from '../../../memoize.ts';
import { createMaterial, mapsOf, NO_MATERIAL, type Material } from '../../../model/material.ts';
import { withNamedOpacity } from '../../reader.ts';
import { extrasOf } from '../extras.ts';
import type { FbxObject } from '../objects.ts';
import { Inputs } from './inputs.ts';
import { layersLeftOut } from './layers.ts';
import { readPhong } from './phong.ts';
import { readPhysical, statesCutoff } from './physical.ts';
import { readMaps, type Maps } from './slots.ts';
import type { MaterialContext } from './textures.ts';

/** The materials that are in use. One comes again for a mesh that has its UV sets in another order. */
export class Materials {
  readonly list: Material[] = [];
  private readonly known = memoize((source: FbxObject | undefined) => ({
    ...(source
      ? readMaterial(source, this.context)
      : { material: createMaterial(NO_MATERIAL), maps: {}, isCutOut: false }),
    numbers: new Map<string, number>(),
  }));

  constructor(private readonly context: MaterialContext) {}

  numberOf(source: FbxObject | undefined, uvNames: string[]): number {
    const { material, maps, isCutOut, numbers } = this.known(source);
    const placed = mapsOf<NonNullable<Maps['diffuse']>>({ maps }).map(
      ([slot, { uvName, input: _, ...map }]) => [slot, { ...map, uv: Math.max(0, uvNames.indexOf(uvName)) }] as const,
    );
    return getOrInsert(
      numbers,
      placed.map(([, { uv }]) => uv).join(),
      () => this.list.push({ ...material, maps: withNamedOpacity(Object.fromEntries(placed), !isCutOut) }) - 1,
    );
  }
}

function readMaterial(
  source: FbxObject,
  context: MaterialContext,
): { material: Material; maps: Maps; isCutOut: boolean } {
  const inputs = new Inputs(source);
  const maps = readMaps(source, inputs, context);
  const values = inputs.isPhysical ? readPhysical(inputs, maps) : readPhong(source, maps, context.exporter);
  for (const layer of layersLeftOut(inputs)) context.warn(`the ${layer} of "${source.name}" is left out`);
  return {
    material: createMaterial(source.name, { ...values, extras: extrasOf(source) }),
    maps,
    isCutOut: statesCutoff(inputs),
  };
}
