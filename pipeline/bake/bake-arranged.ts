import { explainDarkness } from '../../core/bake/darkness.ts';
import { arrange } from '../../core/bake/occluders.ts';
import type { PassLimits } from '../../core/bake/places.ts';
import type { Roles } from '../../core/bake/roles.ts';
import { receiversOf, type Coverage } from '../../core/bake/subject.ts';
import type { BakeKind, BakeSettings } from '../../core/recipe/bake-settings.ts';
import { bakeMaps, type CoveredMaps, type PlacedSubject } from './bake-passes.ts';

/** An exploded model, or one without its glass, would give these wrongly. */
const IN_PLACE: readonly BakeKind[] = ['position', 'thickness', 'curvature'];

export interface ArrangedSubject extends PlacedSubject {
  roles: Roles;
  /** The parts that are not baked then have their UVs at the map's corner. */
  isUnwrapped?: boolean;
}

/** `bakeMaps`, among the right occluders. */
export async function bakeArranged(
  { roles, isUnwrapped, ...subject }: ArrangedSubject,
  coverages: Coverage[],
  settings: BakeSettings,
  control: Parameters<typeof bakeMaps>[3],
  limits?: PassLimits,
): Promise<CoveredMaps[]> {
  const { inPlace, shaded, maxDistance } = arrange(subject, roles, settings);
  const { kinds = ['ao'] } = subject;
  const apart = shaded === inPlace || subject.high ? [] : kinds.filter((kind) => IN_PLACE.includes(kind));
  if (apart.length === kinds.length) return bakeMaps({ ...subject, ...inPlace }, coverages, settings, control, limits);

  const part = (from: number, share: number): typeof control => ({
    ...control,
    baker: from === 0 ? control.baker : undefined,
    onProgress: (done) => control.onProgress?.(from + share * done),
  });
  const share = apart.length > 0 ? 0.5 : 1;
  const first = { ...subject, ...shaded, kinds: kinds.filter((kind) => !apart.includes(kind)) };
  const results = await bakeMaps(first, coverages, { ...settings, maxDistance }, part(0, share), limits);
  if (apart.length > 0) {
    const second = { ...subject, ...inPlace, kinds: apart };
    const more = await bakeMaps(second, coverages, settings, part(share, share), limits);
    results.forEach(({ maps }, at) => Object.assign(maps, more[at].maps));
  }

  for (const { maps, size, uvSet, material, udim, warnings } of results) {
    if (!maps.ao) continue;
    if (isUnwrapped && inPlace.nodes) openCorners(maps.ao, size);
    const receivers = receiversOf({ ...inPlace, material });
    if (!subject.raw && !udim) warnings.push(...explainDarkness(receivers, { size, uvSet, openness: maps.ao }));
  }
  return results;
}

/** A map that repeats blends all four at a corner. No chart comes near enough to read them. */
function openCorners(openness: Uint8Array | Uint16Array, size: number): void {
  for (const texel of [0, size - 1, size * (size - 1), size * size - 1])
    openness[texel] = 256 ** openness.BYTES_PER_ELEMENT - 1;
}
