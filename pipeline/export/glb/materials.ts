import type { GLTF } from '@gltf-transform/core';
import type { FileSource } from '../../../core/files/file-source.ts';
import type { Material, Rgb } from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/model.ts';
import { srgbToLinear } from '../../../core/model/colour.ts';
import type { AddedMaterial } from '../../../core/formats/gltf/write/meshes.ts';
import type { Output } from '../../../core/formats/gltf/write/output.ts';
import { haveSameLayout, textureInfo, type UvNeeds } from './sampling.ts';
import { Textures, type Picture } from './textures.ts';

const WHITE: Rgb = [1, 1, 1];
const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);

export async function addMaterials(output: Output, model: Model, files: FileSource): Promise<AddedMaterial[]> {
  const textures = new Textures(output, files);
  const added: AddedMaterial[] = [];
  for (const source of model.materials) {
    added.push(await new MaterialWriter(output, textures, source, model.mesh.uvSets.length).write());
  }
  return added;
}

/** A ship material becomes a paint that is not metal. Its maps replace its colours, where glTF's multiply them. */
class MaterialWriter {
  private readonly material: GLTF.IMaterial;
  private readonly pbr: GLTF.IMaterialPbrMetallicRoughness = {};
  private readonly needs: UvNeeds = { bakedUvs: [], uvSetsRead: 0 };

  constructor(
    private readonly output: Output,
    private readonly textures: Textures,
    private readonly source: Material,
    private readonly ownUvSets: number,
  ) {
    this.material = { name: source.name, doubleSided: source.twoSided || undefined, pbrMetallicRoughness: this.pbr };
  }

  async write(): Promise<AddedMaterial> {
    const { source, material, needs } = this;
    if (source.maps.misc) {
      this.output.warnings.add(
        `the misc map "${source.maps.misc.asked}" is left out: glTF has no team colours or dirt`,
      );
    }
    await this.writeColours();
    await this.writeSurface();
    this.output.lists.materials.push(material);
    return { source, hasNormalMap: material.normalTexture !== undefined, ...needs };
  }

  private async writeColours(): Promise<void> {
    const { source, material, textures } = this;
    const diffuse = await textures.read('diffuse', source.maps.diffuse);
    const emissive = await textures.read('emissive', source.maps.emissive);
    const base = await this.withOpacityMap(diffuse);
    const colour = (diffuse && !source.pbr ? WHITE : source.diffuse).map((value) => srgbToLinear(clamp(value)));
    let glow = (emissive && !source.pbr ? WHITE : source.emissive).map((value) => srgbToLinear(Math.max(value, 0)));

    // Self-illumination is the diffuse colour moved over to the emissive, if that is free.
    let share = clamp(source.selfIllumination);
    if (share > 0 && glow.some(Boolean)) {
      this.output.warnings.add(`the self-illumination of "${source.name}" is left out, since it is emissive too`);
      share = 0;
    } else if (share === 1) {
      this.output.extend(material, 'KHR_materials_unlit', {});
      share = 0;
    } else if (share > 0) glow = colour.map((value) => share * value);

    const alpha = source.alphaMode === 'blend' ? clamp(source.opacity) : 1;
    if (source.alphaMode === 'mask' && source.opacity < 1 && !source.pbr)
      this.output.warnings.add(`the transparency of "${source.name}" is left out: it is solid, as the window draws it`);
    this.pbr.baseColorFactor = [...colour.map((value) => (1 - share) * value), alpha];
    this.pbr.baseColorTexture = this.infoOf(base);
    material.emissiveTexture = this.infoOf(share > 0 ? base : emissive);
    this.writeGlow(glow);

    if (source.alphaMode === 'blend') material.alphaMode = 'BLEND';
    if (source.alphaMode === 'mask' && (source.pbr || (base && (await textures.hasAlpha(base))))) {
      material.alphaMode = 'MASK';
      material.alphaCutoff = Math.max(source.alphaCutoff, 0);
    }
  }

  private writeGlow(glow: number[]): void {
    const emissiveStrength = Math.max(1, ...glow);
    if (glow.some(Boolean)) this.material.emissiveFactor = glow.map((value) => value / emissiveStrength);
    if (emissiveStrength > 1)
      this.output.extend(this.material, 'KHR_materials_emissive_strength', { emissiveStrength });
  }

  private async withOpacityMap(diffuse: Picture | undefined): Promise<Picture | undefined> {
    const opacity = await this.textures.read('opacity', this.source.maps.opacity);
    if (!opacity || (opacity.file === diffuse?.file && (await this.textures.hasAlpha(opacity)))) return diffuse;
    if (diffuse && !haveSameLayout(diffuse.map, opacity.map)) {
      const reason = 'glTF keeps it in the diffuse map, which is laid out differently';
      this.output.warnings.add(`the opacity map "${opacity.map.asked}" is left out: ${reason}`);
      return diffuse;
    }
    return this.textures.withOpacity(diffuse, opacity);
  }

  private async writeSurface(): Promise<void> {
    const { material, textures } = this;
    const { pbr, shine, maps } = this.source;
    // Shine squared is a thousandth of a Blinn-Phong power, and this roughness has a highlight as wide.
    const roughness = (2 / (1000 * clamp(shine) ** 2 + 2)) ** 0.25;
    const metalrough = await textures.read('metalrough', maps.metalrough);
    this.pbr.metallicFactor = clamp(pbr?.metalness ?? (metalrough ? 1 : 0));
    this.pbr.roughnessFactor = clamp(pbr?.roughness ?? (metalrough ? 1 : roughness));
    this.pbr.metallicRoughnessTexture = this.infoOf(metalrough);

    const normal = this.infoOf(await textures.read('normal', maps.normal));
    material.normalTexture = normal && { ...normal, scale: pbr?.normalScale };
    const occlusion = this.infoOf(await textures.read('ao', maps.ao));
    material.occlusionTexture = occlusion && { ...occlusion, strength: pbr && clamp(pbr.occlusionStrength) };
    const specularColorTexture = this.infoOf(await textures.read('specular', maps.specular));
    if (specularColorTexture) this.output.extend(material, 'KHR_materials_specular', { specularColorTexture });
  }

  private infoOf(picture: Picture | undefined): GLTF.ITextureInfo | undefined {
    return picture && textureInfo(this.output, this.textures.add(picture), picture.map, this.ownUvSets, this.needs);
  }
}
