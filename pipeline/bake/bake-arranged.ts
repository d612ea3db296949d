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
}

/** `bakeMaps`, among the right occluders. */
export async function bakeArranged(
  { roles, ...subject }: ArrangedSubject,
  coverages: Coverage[],
  settings: BakeSettings,
  control: Parameters<typeof bakeMaps>[3],
  limits?: PassLimits,
): Promise<CoveredMaps[]> {
  const { inPlace, shaded, maxDistance } = arrange(subject, roles, settings);
  const { kinds = ['ao'] } = subject;
  const apart = shaded === inPlace ? [] : kinds.filter((kind) => IN_PLACE.includes(kind));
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

  const isUnbaked = new Set(roles.unbaked.map(({ node }) => node));
  for (const { maps, size, uvSet, tile, material, udim, warnings } of results) {
    if (!maps.ao) continue;
    const receivers = receiversOf({ ...inPlace, material });
    const map = { size, uvSet, udimTile: udim ? tile : undefined, openness: maps.ao };
    if (!subject.raw && !udim) warnings.push(...explainDarkness(receivers, map));
    if (roles.unbaked.length === 0) continue;
    const unbaked = subject.model.parts.filter(
      (part) => isUnbaked.has(part.node) && (material ?? part.material) === part.material,
    );
    (await import('../../core/bake/leave-open.ts')).leaveOpen(receivers, unbaked, map);
  }
  return results;
}
