import { describeFaults } from '../../core/checks/model-faults.ts';
import { asWarning, errorOf, hasErrors, toDiagnostic, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { hasEffectExtension } from '../../core/effects/dialects.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { isImagePath } from '../../core/images/image.ts';
import { memoize } from '../../core/memoize.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { isShape } from '../../core/model/shapes.ts';
import type { Recipe } from '../../core/recipe/recipe.ts';
import { DiskFiles, isFolder, statOf } from '../files/disk-files.ts';
import { whyMissing } from '../files/system-error.ts';
import type { SearchArea } from '../open/input.ts';
import { listFiles, looksLikeModel } from '../open/list-assets.ts';
import { imageRequestFor, loadImage, type ImageRequest } from '../images/load-image.ts';
import { findEffects, openEffects, openMeshEffects, hasOwnEffect } from '../open/open-effect.ts';
import { openInput, type ModelFlags } from '../open/open-input.ts';

export interface Subject {
  file: string;
  /** The one among the arguments that it was found in. */
  folder?: string;
  isEffect: boolean;
}

interface CheckOptions {
  maxTextureSize: number;
  choices: Record<string, string>;
}

/** Finds the problems of models, images and effects. An image that many models share is decoded once. */
export class FileChecker {
  private readonly files = new DiskFiles();
  private readonly checkImageFile = memoize((path: string) => this.decode({ path }, 'the texture'));

  constructor(
    private readonly flags: ModelFlags,
    private readonly options: CheckOptions,
  ) {}

  /** A file itself, whatever it is, or the assets under a folder. */
  async subjectsAt(path: string): Promise<Subject[]> {
    if (!isFolder(path)) return [{ file: path, isEffect: (await findEffects([path])).length > 0 }];
    const listed = listFiles(path, this.files);
    const effects = new Set(await findEffects(listed.filter(hasEffectExtension), true));
    return listed
      .filter((file) => effects.has(file) || isImagePath(file) || looksLikeModel(file))
      .map((file) => ({ file, folder: path, isEffect: effects.has(file) }));
  }

  async check({ file, folder, isEffect }: Subject): Promise<Diagnostic[]> {
    const area = { root: this.flags.root, folder };
    if (!isShape(file) && !statOf(file)) return [errorOf(whyMissing(file), { file })];
    try {
      if (isEffect)
        return (await openEffects({ file, ...area, files: this.files, choices: this.options.choices })).diagnostics;
      return await (isImagePath(file) ? this.checkImage({ path: file }) : this.checkModel(file, area));
    } catch (error) {
      return [toDiagnostic(error, file)];
    }
  }

  private async checkModel(file: string, area: SearchArea): Promise<Diagnostic[]> {
    const { files } = this;
    const { model, format, recipe, diagnostics } = await openInput(
      file,
      { ...this.flags, ...area, skipsTangents: true },
      files,
    );
    if (hasOwnEffect(format)) {
      const names = model.materials.map(({ name }) => name);
      const own = await openMeshEffects(names, { file, ...area, files, choices: {} });
      diagnostics.push(...own.diagnostics.map(asWarning));
    }
    const images = model.materials.flatMap(mapsOf).flatMap(([slot, map]) => imageRequestFor(slot, map) ?? []);
    const distinct = new Map(images.map((image) => [image.embedded?.bytes ?? image.path, image]));
    for (const image of distinct.values()) diagnostics.push(...(await this.checkImage(image)));
    const faults = [
      ...describeFaults(model),
      ...(hasErrors(diagnostics) ? [] : await regionFaults(model, recipe, files)),
    ];
    return [...diagnostics, ...faults.map((message) => warning(message, { file }))];
  }

  private checkImage({ path, embedded }: ImageRequest): Promise<Diagnostic[]> {
    // To remember an embedded image would keep its model's bytes alive to the end of the run.
    return embedded ? this.decode({ path, embedded }, `its map "${embedded.name}"`) : this.checkImageFile(path);
  }

  private async decode(request: ImageRequest, name: string): Promise<Diagnostic[]> {
    const most = this.options.maxTextureSize;
    try {
      const { width, height } = await loadImage(request, this.files);
      const message = `${name} is oversized: ${width} x ${height}, which is over ${most} a side`;
      return Math.max(width, height) > most ? [warning(message, { file: request.path })] : [];
    } catch (error) {
      return [toDiagnostic(error, request.path)];
    }
  }
}

/** The regions that match nothing. Dirt has no bearing on those, and would take a bake. */
async function regionFaults(model: Model, { settings }: Recipe, files: FileSource): Promise<string[]> {
  if (settings.regions.length === 0) return [];
  const [{ paintModel }, { MapImages }] = [
    await import('../paint/paint-model.ts'),
    await import('../export/map-images.ts'),
  ];
  return (await paintModel(model, { ...settings, autoDirt: false }, new MapImages(files))).warnings;
}
