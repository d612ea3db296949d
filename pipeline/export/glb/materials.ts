import type { GLTF } from '@gltf-transform/core';
import { saturate } from '../../../core/arithmetic.ts';
import { LIVERY, liveryOf } from '../../../core/formats/gltf/livery-extension.ts';
import type { AddedMaterial } from '../../../core/formats/gltf/write/primitives.ts';
import type { Output } from '../../../core/formats/gltf/write/output.ts';
import { WHITE } from '../../../core/formats/shading.ts';
import { srgbToLinear } from '../../../core/model/colour.ts';
import { LAYER_MAPS, LAYER_SLOTS } from '../../../core/model/layers.ts';
import { roughnessOf, tangentLayoutOf, type MapRef, type Material, type Slot } from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/model.ts';
import type { RecipeSettings } from '../../../core/recipe/settings.ts';
import { flipGreen } from '../flip-green.ts';
import type { MapImages } from '../map-images.ts';
import { MapMerger } from '../merge-maps.ts';
import { textureInfo, type UvNeeds } from './sampling.ts';
import { Textures, type Picture } from './textures.ts';

export type WriteMaterial = (index: number, source: Material) => Promise<AddedMaterial & { json: GLTF.IMaterial }>;

/**
 * Makes a model's materials as glTF has them, and adds their textures and images to the output, but not themselves.
 * `source` may stand in for the model's material, with only some of its maps.
 */
export function materialWriter(
  output: Output,
  model: Model,
  images: MapImages,
  settings: RecipeSettings,
): WriteMaterial {
  const textures = new Textures(output, images);
  return async (index, source) => {
    const flipped = await flipGreen(source, settings.flipGreen, images, output.warnings);
    const merger = new MapMerger(images, model, index, output.warnings);
    const draft = new MaterialDraft(output, textures, merger, flipped, model);
    await draft.writeMask();
    await draft.writeColours();
    await draft.writeSurface();
    await draft.writeLayers();
    const layers = { ...source, maps: { ...source.maps, normal: undefined } };
    const hasNormalMap = (draft.json.normalTexture ?? tangentLayoutOf(layers)) !== undefined;
    return { json: draft.json, source, hasNormalMap, ...draft.needs };
  };
}

/** A ship material becomes a paint that is not metal. Its maps replace its colours, where glTF's multiply them. */
class MaterialDraft {
  readonly json: GLTF.IMaterial;
  readonly needs: UvNeeds = { bakedUvs: [], uvSetsRead: 0 };
  private readonly pbr: GLTF.IMaterialPbrMetallicRoughness = {};

  constructor(
    private readonly output: Output,
    private readonly textures: Textures,
    private readonly merger: MapMerger,
    private readonly source: Material,
    private readonly model: Model,
  ) {
    const { name, twoSided, extras, extensions = {} } = source;
    this.json = { name, doubleSided: twoSided || undefined, pbrMetallicRoughness: this.pbr, extras };
    for (const [extension, factors] of Object.entries(extensions)) output.extend(this.json, extension, factors);
  }

  /** It is painted once the whole file is plain. */
  async writeMask(): Promise<void> {
    const { misc } = this.source.maps;
    const maskTexture = await this.textureOf('misc', misc);
    if (maskTexture) this.addTo(LIVERY, { maskTexture, coverage: misc?.isCoverage || undefined });
  }

  async writeColours(): Promise<void> {
    const { source, json, textures, merger } = this;
    const opacity = await merger.readable('opacity', source.maps.opacity);
    const diffuse = await (opacity
      ? merger.readable('diffuse', source.maps.diffuse)
      : textures.read('diffuse', source.maps.diffuse));
    const base = await textures.read('diffuse', opacity ? await merger.withOpacity(diffuse, opacity) : diffuse);
    const colour = (diffuse && !source.pbr ? WHITE : source.diffuse).map((value) => srgbToLinear(saturate(value)));
    const share = await this.writeGlow(diffuse && base, colour);

    const { alphaMode, pbr } = source;
    const alpha = alphaMode === 'blend' || (alphaMode === 'mask' && pbr) ? saturate(source.opacity) : 1;
    if (alphaMode === 'mask' && source.opacity < 1 && !pbr)
      this.output.warnings.add(`the transparency of "${source.name}" is left out: it is solid, as the window draws it`);
    this.pbr.baseColorFactor = [...colour.map((value) => (1 - share) * value), alpha];
    this.pbr.baseColorTexture = this.infoOf(base);

    if (alphaMode === 'blend') json.alphaMode = 'BLEND';
    const mayCut = alpha < source.alphaCutoff || (source.usesVertexColours && this.model.mesh.alphas !== undefined);
    if (alphaMode === 'mask' && (mayCut || (base && (await textures.hasAlpha(base))))) {
      json.alphaMode = 'MASK';
      json.alphaCutoff = Math.max(source.alphaCutoff, 0);
    }
  }

  /** Self-illumination is a share of the diffuse colour, moved over to the emissive. Gives the share that moved. */
  private async writeGlow(base: Picture | undefined, colour: number[]): Promise<number> {
    const { source, json, textures, merger } = this;
    let map = await textures.read('emissive', source.maps.emissive);
    let glow = (map && !source.pbr ? WHITE : source.emissive).map((value) => srgbToLinear(Math.max(value, 0)));
    const isEmissive = glow.some(Boolean);
    let share = saturate(source.selfIllumination);
    if (share === 1 && !isEmissive) {
      this.output.extend(json, 'KHR_materials_unlit', {});
      share = 0;
    } else if (share > 0 && liveryOf(json)) {
      // It is the painted colour that glows. A share of 1 would read back as unlit, which has no emissive.
      this.addTo(LIVERY, { selfIllumination: Math.min(share, 0.999) });
      share = 0;
    } else if (share > 0) {
      glow = glow.map((value, at) => value + share * colour[at]);
      const shares = glow.map((value, at) => value && (share * colour[at]) / value);
      if (!isEmissive) map = base;
      else if (map ?? base) {
        const sources = [await merger.readable('emissive', map), await merger.readable('diffuse', base)] as const;
        map = sources.some(Boolean)
          ? await textures.read('emissive', await merger.glow(...sources, shares))
          : undefined;
      }
    }

    json.emissiveTexture = this.infoOf(map);
    const emissiveStrength = Math.max(1, ...glow);
    if (glow.some(Boolean)) json.emissiveFactor = glow.map((value) => value / emissiveStrength);
    if (emissiveStrength > 1) this.output.extend(json, 'KHR_materials_emissive_strength', { emissiveStrength });
    return share;
  }

  async writeSurface(): Promise<void> {
    const { json, source } = this;
    const { pbr, shine, maps } = source;
    const orm = await this.merger.orm(source);
    const metalrough = await this.textureOf('metalrough', orm.metalrough);
    this.pbr.metallicFactor = saturate(pbr?.metalness ?? (metalrough ? 1 : 0));
    this.pbr.roughnessFactor = saturate(pbr?.roughness ?? (metalrough ? 1 : roughnessOf(shine)));
    this.pbr.metallicRoughnessTexture = metalrough;

    const normal = await this.textureOf('normal', maps.normal);
    json.normalTexture = normal && { ...normal, scale: pbr?.normalScale };
    const occlusion = await this.textureOf('ao', orm.ao);
    json.occlusionTexture = occlusion && { ...occlusion, strength: pbr && saturate(pbr.occlusionStrength) };
    const specularColorTexture = await this.textureOf('specular', maps.specular);
    if (specularColorTexture) this.addTo('KHR_materials_specular', { specularColorTexture });
  }

  async writeLayers(): Promise<void> {
    for (const slot of LAYER_SLOTS) {
      const map = this.source.maps[slot];
      const info = map && (await this.textureOf(slot, map));
      if (!info) continue;
      const { extension, property } = LAYER_MAPS[slot];
      this.addTo(extension, { [property]: slot === 'clearcoatNormal' ? { ...info, scale: map.bumpScale } : info });
    }
  }

  private addTo(extension: string, values: object): void {
    this.output.extend(this.json, extension, { ...(this.json.extensions?.[extension] as object), ...values });
  }

  private async textureOf(slot: Slot, map: MapRef | undefined): Promise<GLTF.ITextureInfo | undefined> {
    return this.infoOf(await this.textures.read(slot, map));
  }

  private infoOf(picture: Picture | undefined): GLTF.ITextureInfo | undefined {
    const ownUvSets = this.model.mesh.uvSets.length;
    return picture && textureInfo(this.output, this.textures.add(picture), picture, ownUvSets, this.needs);
  }
}
