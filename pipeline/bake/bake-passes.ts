import { passesFor, raysFor, type PassLimits } from '../../core/bake/places.ts';
import type { BakeSubject, Coverage } from '../../core/bake/subject.ts';
import type { Copy } from '../../core/model/model.ts';
import type { BakeSettings } from '../../core/recipe/bake-settings.ts';
import { startBaker, type BakeControl, type Baker, type BakeResult } from './baker.ts';

/** In its model the copies have been given vertices. */
export type PlacedSubject = BakeSubject & { copies?: Copy[] };

export interface CoveredMaps extends BakeResult, Pick<BakeSubject, 'material' | 'udim' | 'nodes'> {
  /** Where stacked shells differ much. The warnings say so too. */
  disagreements?: string[];
}

/** For a draft. */
export const ONE_PASS: PassLimits = { places: 1, layers: 1 };

/** The maps of each coverage, from one tree and with one run of progress. A texel is the mean of its places. */
export async function bakeMaps(
  { copies, ...whole }: PlacedSubject,
  coverages: Coverage[],
  settings: BakeSettings,
  control: BakeControl & { baker?: Baker; threads?: number },
  limits?: PassLimits,
): Promise<CoveredMaps[]> {
  const results: CoveredMaps[] = [];
  const baker = control.baker ?? startBaker(control.threads);
  try {
    for (const coverage of coverages) {
      const subject = { ...whole, ...coverage };
      const plan = await passesFor(subject, copies, limits);
      const { layout, passes } = plan;
      const mixing = passes.length > 1 && (await import('../../core/bake/pass-mean.ts'));
      const mean = mixing && new mixing.PassMean(subject.model, plan, settings.size, coverage.takesLargest);
      let first: BakeResult | undefined;
      for (const [pass, receivers] of passes.entries()) {
        const onProgress = (share: number): void =>
          control.onProgress?.((results.length + (pass + share) / passes.length) / coverages.length);
        const result = await baker.bake(
          { ...subject, layout, receivers },
          { ...settings, rays: raysFor(pass, passes.length, settings.rays) },
          { ...control, onProgress },
        );
        first ??= result;
        if (mean) mean.add(result.maps, result.missed);
      }
      if (!first) continue;
      const result: CoveredMaps = { ...first, material: coverage.material, udim: coverage.udim, nodes: whole.nodes };
      if (mean) {
        const disagreements = layout.stacking ? mean.disagreements() : [];
        const warnings = [...first.warnings, ...disagreements.map((text) => `${text}; they share one value there`)];
        Object.assign(result, { maps: mean.maps(), ...mean.misses(), disagreements, warnings });
      }
      results.push(result);
    }
  } finally {
    baker.close();
  }
  return results;
}
