import { onlyMaterial } from '../../core/bake/plan.ts';
import { gatherAtVertices, layOutSamples, withShadedVertices } from '../../core/bake/vertex-samples.ts';
import { InputError } from '../../core/diagnostic.ts';
import type { Model } from '../../core/model/model.ts';
import type { Bake, bakeModel } from './bake-model.ts';

/** A vertex is the mean of many samples, so each needs few. */
const MOST_RAYS = 128;

/** Puts AO into the vertex colours, with its strength applied. Any other kinds are maps, as ever. */
export async function bakeVertices(
  bake: typeof bakeModel,
  ...[source, given, files, control]: Parameters<typeof bakeModel>
): Promise<Bake> {
  if (given.kinds.includes('diffuse'))
    throw new InputError('a baked diffuse map takes the place of the vertex colours, so AO cannot go into them too');
  const settings = { ...given, vertex: false };
  const { parts } = onlyMaterial(source, settings.bakeMaterial);
  const samples = layOutSamples(source);
  const sampled = await bake(
    samples.model,
    { ...settings, kinds: ['ao'], bits: 8, size: samples.size, margin: 0, rays: Math.min(settings.rays, MOST_RAYS) },
    files,
    { ...control, coverages: [{ uvSet: source.mesh.uvSets.length }], isPure: true, onDraft: undefined },
  );
  const [{ maps, nodes }] = sampled.maps;
  const originals = new Map(source.copies?.map(({ node, of }) => [node, of]));
  const baked = nodes && new Set([...nodes].map((node) => originals.get(node) ?? node));
  const receivers = parts.filter(({ node }) => baked?.has(node) ?? true);
  const openness = gatherAtVertices(source, samples, maps.ao ?? [], receivers);
  const model: Model = withShadedVertices(
    source,
    openness.map((open) => Math.max(0, 1 - settings.strength * (1 - open))),
  );

  const kinds = settings.kinds.filter((kind) => kind !== 'ao');
  const rest =
    kinds.length > 0
      ? await bake(model, { ...settings, kinds }, files, { ...control, onProgress: undefined, onDraft: undefined })
      : { model, maps: [], slotted: [], warnings: [] };
  return { ...rest, isInVertices: true, warnings: [...new Set([...sampled.warnings, ...rest.warnings])] };
}
