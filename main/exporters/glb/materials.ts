import type { Material as GlbMaterial, Texture, TextureInfo } from '@gltf-transform/core';
import {
  KHRMaterialsEmissiveStrength,
  KHRMaterialsSpecular,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import type { FileSource } from '../../../core/files/file-source.ts';
import type { Material, Rgb } from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/model.ts';
import { srgbToLinear } from '../../../core/settings/colour.ts';
import type { Output } from './output.ts';
import { haveSameLayout, setSampling, type UvNeeds } from './sampling.ts';
import { Textures, type Picture } from './textures.ts';

export const EXTENSIONS = [KHRMaterialsEmissiveStrength, KHRMaterialsSpecular, KHRMaterialsUnlit, KHRTextureTransform];

export interface AddedMaterial extends UvNeeds {
  source: Material;
  material: GlbMaterial;
}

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
  private readonly output: Output;
  private readonly textures: Textures;
  private readonly source: Material;
  private readonly ownUvSets: number;
  private readonly material: GlbMaterial;
  private readonly needs: UvNeeds = { bakedUvs: [], uvSetsRead: 0 };

  constructor(output: Output, textures: Textures, source: Material, ownUvSets: number) {
    [this.output, this.textures, this.source, this.ownUvSets] = [output, textures, source, ownUvSets];
    this.material = output.document.createMaterial(source.name).setDoubleSided(source.twoSided);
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
    return { source, material, ...needs };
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
      const unlit = this.output.document.createExtension(KHRMaterialsUnlit).createUnlit();
      material.setExtension(unlit.extensionName, unlit);
      share = 0;
    } else if (share > 0) glow = colour.map((value) => share * value);

    const alpha = source.alphaMode === 'blend' ? clamp(source.opacity) : 1;
    material.setBaseColorFactor([...(colour.map((value) => (1 - share) * value) as Rgb), alpha]);
    this.attach(base, (texture) => material.setBaseColorTexture(texture).getBaseColorTextureInfo());
    this.attach(share > 0 ? base : emissive, (texture) =>
      material.setEmissiveTexture(texture).getEmissiveTextureInfo(),
    );
    this.writeGlow(glow);

    if (source.alphaMode === 'blend') material.setAlphaMode('BLEND');
    if (source.alphaMode === 'mask' && (source.pbr || (base && (await textures.hasAlpha(base))))) {
      material.setAlphaMode('MASK').setAlphaCutoff(Math.max(source.alphaCutoff, 0));
    }
  }

  private writeGlow(glow: number[]): void {
    const strength = Math.max(1, ...glow);
    this.material.setEmissiveFactor(glow.map((value) => value / strength) as Rgb);
    if (strength === 1) return;
    const extension = this.output.document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    this.material.setExtension(extension.extensionName, extension.setEmissiveStrength(strength));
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
    material
      .setMetallicFactor(clamp(pbr?.metalness ?? (metalrough ? 1 : 0)))
      .setRoughnessFactor(clamp(pbr?.roughness ?? (metalrough ? 1 : roughness)))
      .setNormalScale(pbr?.normalScale ?? 1)
      .setOcclusionStrength(clamp(pbr?.occlusionStrength ?? 1));
    this.attach(metalrough, (texture) =>
      material.setMetallicRoughnessTexture(texture).getMetallicRoughnessTextureInfo(),
    );
    this.attach(await textures.read('normal', maps.normal), (texture) =>
      material.setNormalTexture(texture).getNormalTextureInfo(),
    );
    this.attach(await textures.read('ao', maps.ao), (texture) =>
      material.setOcclusionTexture(texture).getOcclusionTextureInfo(),
    );
    this.attach(await textures.read('specular', maps.specular), (texture) => {
      const specular = this.output.document.createExtension(KHRMaterialsSpecular).createSpecular();
      material.setExtension(specular.extensionName, specular);
      return specular.setSpecularColorTexture(texture).getSpecularColorTextureInfo();
    });
  }

  private attach(picture: Picture | undefined, set: (texture: Texture) => TextureInfo | null): void {
    const info = picture && set(this.textures.add(picture));
    if (info) setSampling(this.output, info, picture.map, this.ownUvSets, this.needs);
  }
}
