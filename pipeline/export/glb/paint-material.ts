import type { GLTF } from '@gltf-transform/core';
import { GLOSSY } from '../../../core/formats/gltf/extensions.ts';
import type { MaterialLivery, PlainValues } from '../../../core/formats/gltf/livery-extension.ts';
import { TRANSMISSION, valueOf } from '../../../core/formats/gltf/livery/plain-values.ts';
import type { Image } from '../../../core/images/image.ts';
import { blendLight } from '../../../core/images/merge.ts';
import type { PaintJob } from '../../../core/model/livery.ts';
import type { Rgb, Slot } from '../../../core/model/material.ts';
import { paintTexels, soilTexels, type Soiling } from '../../../core/paint/output/paint-texels.ts';
import type { Canvas, PaintedImages, Source } from './painted-images.ts';

const WHITE: Rgb = [255, 255, 255];
export const NO_PAINT: PaintJob = { primary: WHITE, secondary: WHITE, dirt: 0, dirtColor: WHITE };

const TOO_BRIGHT =
  'some paint is dimmed, with its hue kept: a team colour over 255 makes it brighter than a base colour can be in glTF';

const isClear = (job: PaintJob): boolean => JSON.stringify(job) === JSON.stringify(NO_PAINT);

/** Works out the values with which a plain material of a glTF looks as it does under its mask in the window. */
export class MaterialPainter {
  constructor(
    private readonly material: GLTF.IMaterial,
    private readonly livery: MaterialLivery,
    private readonly canvas: Canvas,
    private readonly images: PaintedImages,
    private readonly warnings: Set<string>,
  ) {}

  /** Only those that change. `name` is for the images. */
  async paint({ primary, secondary, dirt, dirtColor }: PaintJob, name: string): Promise<PlainValues> {
    const [hasPrimary, hasSecondary, hasDirt] = await this.images.channelsOf(this.livery.maskTexture);
    // Without what the mask does not show, jobs that come out alike are alike.
    const job = {
      ...NO_PAINT,
      ...(hasPrimary && { primary }),
      ...(hasSecondary && { secondary }),
      ...(hasDirt && dirt > 0 && { dirt, dirtColor }),
    };
    const colours = await this.colours(job, name);
    const isLit = !this.material.extensions?.KHR_materials_unlit;
    return {
      ...colours,
      ...(await this.glow(job, colours, name)),
      ...(isLit && job.dirt > 0 && (await this.soil(job.dirt, name))),
    };
  }

  private async colours(job: PaintJob, name: string): Promise<PlainValues> {
    if (isClear(job)) return {};
    const { material } = this;
    const paint = async (
      texture: GLTF.ITextureInfo | undefined,
      factor = [1, 1, 1, 1],
    ): Promise<[GLTF.ITextureInfo, number[]]> => [
      await this.make(`${name} colour`, [job, factor.slice(0, 3)], [['diffuse', texture]], ([base, mask]) =>
        this.painted(base, factor, mask, job),
      ),
      [1, 1, 1, factor[3]],
    ];
    const [baseColorTexture, baseColorFactor] = await paint(
      valueOf(material, 'baseColorTexture'),
      valueOf(material, 'baseColorFactor'),
    );
    if (!material.extensions?.[GLOSSY]) return { baseColorTexture, baseColorFactor };
    const [diffuseTexture, diffuseFactor] = await paint(
      valueOf(material, 'diffuseTexture'),
      valueOf(material, 'diffuseFactor'),
    );
    return { baseColorTexture, baseColorFactor, diffuseTexture, diffuseFactor };
  }

  /** Self-illumination moves a share of the painted colour over to the emissive. */
  private async glow(job: PaintJob, colours: PlainValues, name: string): Promise<PlainValues> {
    const { material } = this;
    const { selfIllumination: share } = this.livery;
    if (!share) return {};
    const [plainTexture, plainFactor = [1, 1, 1, 1]] = [
      valueOf(material, 'baseColorTexture'),
      valueOf(material, 'baseColorFactor'),
    ];
    const factor = colours.baseColorFactor ?? plainFactor;
    const strength = valueOf(material, 'emissiveStrength') ?? 1;
    const own = valueOf(material, 'emissiveFactor') ?? [0, 0, 0];
    const glow = own.map((value, at) => strength * value + share * factor[at]);
    const shares = glow.map((value, at) => value && (share * factor[at]) / value);
    const sources: Source[] = [
      ['diffuse', plainTexture],
      ['emissive', valueOf(material, 'emissiveTexture')],
    ];
    const emissiveTexture = own.some(Boolean)
      ? await this.make(`${name} glow`, [job, plainFactor, shares], sources, ([base, emissive, mask]) =>
          blendLight(emissive, isClear(job) ? base : this.painted(base, plainFactor, mask, job), shares),
        )
      : (colours.baseColorTexture ?? plainTexture);
    const emissiveStrength = Math.max(1, ...glow);
    return {
      baseColorFactor: factor.map((value, at) => (at < 3 ? (1 - share) * value : value)),
      emissiveTexture: emissiveTexture ?? null,
      emissiveFactor: glow.map((value) => value / emissiveStrength),
      ...(emissiveStrength !== strength && { emissiveStrength }),
    };
  }

  /** Dirt is rough, and no metal. Nothing shows through it. */
  private async soil(dirt: number, name: string): Promise<PlainValues> {
    const { material } = this;
    const soiled = (
      slot: Slot,
      texture: GLTF.ITextureInfo | undefined,
      soilings: Soiling[],
    ): Promise<GLTF.ITextureInfo> =>
      this.make(`${name} ${slot}`, [dirt, soilings], [[slot, texture]], ([image, mask]) =>
        soilTexels(image, mask, dirt, soilings),
      );
    const values: PlainValues = {};

    const surface = valueOf(material, 'metallicRoughnessTexture');
    const [roughness, isMetal] = [valueOf(material, 'roughnessFactor') ?? 1, valueOf(material, 'metallicFactor') !== 0];
    if (surface || roughness < 1 || isMetal) {
      // Red is often occlusion, which goes on reading the plain image. A channel that nothing reads packs best when flat.
      values.metallicRoughnessTexture = await soiled('metalrough', surface, [
        { lane: 0, factor: 0, soiled: 0 },
        { lane: 1, factor: roughness, soiled: 1 },
        { lane: 2, factor: isMetal ? 1 : 0, soiled: 0 },
      ]);
      values.roughnessFactor = 1;
    }
    const { [GLOSSY]: glossy, [TRANSMISSION]: glass } = (material.extensions ?? {}) as Record<
      string,
      { transmissionFactor?: number; glossinessFactor?: number } | undefined
    >;
    if (glossy && glossy.glossinessFactor !== 0) {
      const texture = valueOf(material, 'specularGlossinessTexture');
      values.specularGlossinessTexture = await soiled('specular', texture, [{ lane: 3, soiled: 0 }]);
    }
    if (glass?.transmissionFactor) {
      const texture = valueOf(material, 'transmissionTexture');
      values.transmissionTexture = await soiled('transmission', texture, [{ lane: 0, soiled: 0 }]);
    }
    return values;
  }

  private painted(base: Image, factor: number[], mask: Image, job: PaintJob): Image {
    const image = paintTexels(base, factor, mask, this.livery.coverage === true, job);
    if (image.isDimmed) this.warnings.add(TOO_BRIGHT);
    return image;
  }

  /** The mask follows the other sources. */
  private make(
    name: string,
    work: unknown[],
    sources: Source[],
    combine: (images: Image[]) => Image,
  ): Promise<GLTF.ITextureInfo> {
    const { maskTexture, coverage } = this.livery;
    return this.images.make(name, [work, coverage], [...sources, ['misc', maskTexture]], this.canvas, combine);
  }
}
