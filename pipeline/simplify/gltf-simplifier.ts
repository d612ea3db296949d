import { buildMappedModel } from '../../core/asset/build-model.ts';
import { dropLevels } from '../../core/formats/gltf/amend/drop-levels.ts';
import { materialsBoundToUvs, simplifyGltf } from '../../core/formats/gltf/amend/simplify-gltf.ts';
import type { Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { surfaceRunsOf, type Run } from '../../core/simplify/runs.ts';
import type { Simplified } from '../../core/simplify/simplify.ts';
import type { GltfSource } from '../open/open-model.ts';

/** A glTF is simplified in its own file, and then goes on as if it had been opened so. */
export interface GltfSimplifier {
  runs: Run[];
  /** The flat model's materials that must keep their UVs. */
  bound: number[];
  /** It had lower levels of detail, which would no longer fit its materials. */
  hadLevels: boolean;
  amend(simplified: Simplified): { model: Model; sourceWith(materials: Material[]): GltfSource };
}

/** `model` has the triangles of the source's flat model, in their order. */
export function gltfSimplifierOf(source: GltfSource, model: Model): GltfSimplifier {
  const runs = surfaceRunsOf(source.flatten());
  const { materialNumbers } = source.flatten();
  const hadLevels = dropLevels(source.asset.gltf);
  return {
    runs,
    hadLevels,
    bound: [...materialsBoundToUvs(source.asset, runs)].flatMap((number) => materialNumbers[number] ?? []),
    amend(simplified) {
      const asset = simplifyGltf(source.asset, runs, model, simplified);
      const flat = { ...buildMappedModel(asset, () => undefined), diagnostics: [] };
      const sourceWith = (materials: Material[]): GltfSource => {
        const searched = new Map(source.searched);
        materialNumbers.forEach(
          (number, at) => number !== undefined && searched.set(asset.materials[at], materials[number]),
        );
        return { ...source, asset, searched, flatten: () => ({ ...flat, model: { ...flat.model, materials } }) };
      };
      return { model: flat.model, sourceWith };
    },
  };
}
