import { InputError } from '../../../core/diagnostic.ts';
import type { FileSource } from '../../../core/files/file-source.ts';
import { Pruner } from '../../../core/formats/gltf/amend/prune.ts';
import { repairClips } from '../../../core/formats/gltf/amend/repair-clips.ts';
import { repair } from '../../../core/formats/gltf/amend/repair.ts';
import type { Reshaping } from '../../../core/formats/gltf/amend/reshape.ts';
import { foreignExtensionsOf } from '../../../core/formats/gltf/extensions.ts';
import { findFault } from '../../../core/formats/gltf/find-fault.ts';
import { levelCountOf } from '../../../core/formats/gltf/levels.ts';
import { liveryOf } from '../../../core/formats/gltf/livery-extension.ts';
import { hasKnownCause } from '../../../core/installation-error.ts';
import { mapsOf, withEachMap, type Material } from '../../../core/model/material.ts';
import { changesTextures } from '../../../core/recipe/texture-settings.ts';
import { wantsLevels } from '../../../core/recipe/simplify-settings.ts';
import type { GltfSource } from '../../open/open-model.ts';
import { bakedMapFor, NOT_PACKED, type Exported, type ExportRequest } from '../export-request.ts';
import { embedImages } from './amend-images.ts';
import { finishExport } from './finish-export.ts';

export interface Amendment extends Pick<ExportRequest, 'output' | 'baked' | 'painted' | 'settings'> {
  source: GltfSource;
  /** A bake went into the flat model's vertex colours. */
  hasNewColours?: boolean;
  /** What the bake, the paint and the repair of T-junctions did to the flat model, if any of them ran. */
  changes?: Omit<Reshaping, 'places' | 'hasNewTangents'>;
}

/** A glTF goes into a GLB as it is, but for what the settings are there to change and what no reader may accept. */
export async function amendGlb(amendment: Amendment, files: FileSource): Promise<Exported> {
  const { gltf, refusal } = amendment.source.asset;
  const exported = await amend(amendment, files).catch((error: unknown) => {
    throw hasKnownCause(error) ? error : (findFault(gltf.json, false) ?? error);
  });
  // Much is copied without being read, and what was not repaired must not pass. An unknown extension may bend the rules.
  const fault = refusal ? undefined : findFault(gltf.json, false);
  if (fault) throw fault;
  return exported;
}

async function amend(amendment: Amendment, files: FileSource): Promise<Exported> {
  const { source, changes, settings, baked, painted } = amendment;
  const { asset } = source;
  const { gltf, refusal } = asset;
  const isMoved = settings.up !== 'y' || settings.scale !== 1;
  if (refusal && (isMoved || wantsLevels(settings))) throw new InputError(refusal);
  if (wantsLevels(settings)) (await import('../../../core/formats/gltf/amend/drop-levels.ts')).dropLevels(gltf);
  const pruner = new Pruner(gltf);
  const faults = repair(gltf, { isUnderstood: !refusal });
  const warnings = new Set(settings.optimizeTextures ? [NOT_PACKED] : []);
  const warn = (message: string): void => void warnings.add(message);
  if ((baked.length > 0 || painted || amendment.hasNewColours) && levelCountOf(asset) > 1)
    warn(
      `only its first level of detail is ${painted ? 'painted' : 'baked'}, so the others will look different. To make them again from it, set Levels of detail (--lods)`,
    );

  const flat = changes && source.flatten();
  const whole = [...(flat?.places.values() ?? [])].flat();
  const pieces =
    painted &&
    (await import('../../../core/formats/gltf/amend/split-primitives.ts')).splitPrimitives(
      asset,
      [...whole, ...(flat?.otherPlaces ?? [])],
      painted,
      warn,
    );
  const places = pieces ?? whole;
  if (changes && amendment.hasNewColours) {
    const { setVertexColours } = await import('../../../core/formats/gltf/amend/vertex-colours.ts');
    setVertexColours(asset, places, changes.model.mesh);
  }
  if (changes) {
    const { reshape } = await import('../../../core/formats/gltf/amend/reshape.ts');
    const hasNewTangents: Reshaping['hasNewTangents'] = ({ surface }) =>
      bakedMapFor(baked, 'normal', flat?.materialNumbers[surface.material]) !== undefined;
    reshape(asset, { ...changes, places, hasNewTangents });
  }

  const found = foundFilesOf(source);
  const wanted = asset.materials.map((material) => source.searched.get(material) ?? withFiles(material, found));
  const isChosen = wanted.some(({ maps }, at) =>
    mapsOf({ maps }).some(([slot, map]) => map.asked !== asset.materials[at].maps[slot]?.asked),
  );
  const refusesDamage = changesTextures(settings);
  if (refusesDamage && (isChosen || settings.flipGreen || changes))
    await (await import('../../textures/require-maps.ts')).requireMaps(wanted, files);
  if (isChosen || settings.flipGreen)
    (await (await import('./amend-maps.ts')).replaceMaps(source, wanted, files, settings)).forEach(warn);

  if (baked.length > 0) await (await import('./amend-baked.ts')).amendBaked(amendment, places, wanted, files);
  if (painted && pieces)
    (await (await import('./amend-coats.ts')).amendCoats(source, painted, pieces, files)).forEach(warn);

  pruner.prune('textures');
  const embedding = await embedImages(gltf, pruner, found, files, refusesDamage);
  // New maps may read UV sets that a mesh lacks, and a clip may move a map that is gone.
  if (!refusal && (isChosen || baked.length > 0 || painted || embedding.warnings.size > 0)) repair(gltf);
  if (gltf.json.materials?.some(liveryOf)) {
    const [{ paintGltf }, { MapImages }] = await Promise.all([import('./paint-gltf.ts'), import('../map-images.ts')]);
    await paintGltf(gltf, asset.variant, settings, new MapImages(files, painted?.pngs), warnings);
    // A painted map may lie otherwise than the one that a clip moves.
    if (!refusal) repairClips(gltf, () => undefined);
  }
  pruner.prune('textures', 'images', 'samplers');

  if (isMoved) {
    (await import('../../../core/formats/gltf/amend/engine-space.ts')).moveToEngineSpace(gltf, settings);
    for (const name of foreignExtensionsOf(gltf.json))
      warn(`the extension ${name} is kept as it was: any lengths or axes in it are the source's`);
  }
  const exported = await finishExport(gltf, pruner, settings, warnings);
  const repairs = (asset.isUpgraded ? [] : [...faults, ...embedding.faults]).map(
    (fault) => `repaired: it had ${fault}`,
  );
  return { ...exported, warnings: [...repairs, ...exported.warnings, ...embedding.warnings] };
}

/** By what the glTF calls each. */
function foundFilesOf({ wants, search }: GltfSource): Map<string, string> {
  const maps = search.materials.flatMap(mapsOf).map(([, map]) => map);
  return new Map([...wants.companions, ...maps].flatMap(({ asked, found }) => (found ? [[asked, found]] : [])));
}

/** For a material that is not on show, in any variant. */
function withFiles(material: Material, found: Map<string, string>): Material {
  return withEachMap(material, (map) => ({ ...map, found: map.embedded ? '' : (found.get(map.asked) ?? null) }));
}
