import { describeFaults } from '../../core/checks/model-faults.ts';
import { asWarning, errorOf, toDiagnostic, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { hasEffectExtension } from '../../core/effects/dialects.ts';
import { isImagePath } from '../../core/images/image.ts';
import { mapsOf } from '../../core/model/material.ts';
import { isShape } from '../../core/model/shapes.ts';
import { DiskFiles, isFolder, statOf } from '../files/disk-files.ts';
import { whyMissing } from '../files/system-error.ts';
import { listFiles, looksLikeModel } from '../open/list-assets.ts';
import { imageRequestFor, loadImage, type ImageRequest } from '../images/load-image.ts';
import { findEffects, openEffects, openMeshEffects, hasOwnEffect } from '../open/open-effect.ts';
import { openInput, type ModelFlags } from '../open/open-input.ts';

export interface Subject {
  file: string;
  root?: string;
  isEffect: boolean;
}

interface CheckOptions {
  maxTextureSize: number;
  choices: Record<string, string>;
}

/** Finds the problems of models, images and effects. An image that many models share is decoded once. */
export class FileChecker {
  private readonly files = new DiskFiles();
  private readonly checkedImages = new Map<string, Diagnostic[]>();
  private readonly flags: ModelFlags;
  private readonly options: CheckOptions;

  constructor(flags: ModelFlags, options: CheckOptions) {
    this.flags = flags;
    this.options = options;
  }

  /** A file itself, whatever it is, or the assets under a folder. */
  async subjectsAt(path: string): Promise<Subject[]> {
    const { root } = this.flags;
    if (!isFolder(path)) return [{ file: path, root, isEffect: (await findEffects([path])).length > 0 }];
    const listed = listFiles(path, this.files);
    const effects = new Set(await findEffects(listed.filter(hasEffectExtension), true));
    return listed
      .filter((file) => effects.has(file) || isImagePath(file) || looksLikeModel(file))
      .map((file) => ({ file, root: root ?? path, isEffect: effects.has(file) }));
  }

  async check({ file, root, isEffect }: Subject): Promise<Diagnostic[]> {
    if (!isShape(file) && !statOf(file)) return [errorOf(whyMissing(file), { file })];
    try {
      if (isEffect)
        return (await openEffects({ file, root, files: this.files, choices: this.options.choices })).diagnostics;
      return await (isImagePath(file) ? this.checkImage({ path: file }) : this.checkModel(file, root));
    } catch (error) {
      return [toDiagnostic(error, file)];
    }
  }

  private async checkModel(file: string, root: string | undefined): Promise<Diagnostic[]> {
    const { files } = this;
    const { model, format, diagnostics } = await openInput(file, { ...this.flags, root }, files);
    if (hasOwnEffect(format)) {
      const names = model.materials.map(({ name }) => name);
      const own = await openMeshEffects(names, { file, root, files, choices: {} });
      diagnostics.push(...own.diagnostics.map(asWarning));
    }
    const images = model.materials.flatMap(mapsOf).flatMap(([slot, map]) => imageRequestFor(slot, map) ?? []);
    const distinct = new Map(images.map((image) => [image.embedded?.bytes ?? image.path, image]));
    for (const image of distinct.values()) diagnostics.push(...(await this.checkImage(image)));
    return [...diagnostics, ...describeFaults(model).map((message) => warning(message, { file }))];
  }

  private async checkImage({ path, embedded }: ImageRequest): Promise<Diagnostic[]> {
    // To remember an embedded image would keep its model's bytes alive to the end of the run.
    if (embedded) return this.decode({ path, embedded }, `its map "${embedded.name}"`);
    const problems = this.checkedImages.get(path) ?? (await this.decode({ path }, 'the texture'));
    this.checkedImages.set(path, problems);
    return problems;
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
