import { describeFaults } from '../../core/checks/model-faults.ts';
import { asWarning, countOf, hasErrors, toDiagnostic, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { hasEffectExtension } from '../../core/effects/dialects.ts';
import { isImagePath } from '../../core/images/image.ts';
import { mapsOf } from '../../core/model/material.ts';
import { DiskFiles, statOf } from '../files/disk-files.ts';
import { listFiles, looksLikeModel } from '../jobs/list-assets.ts';
import { imageRequestFor, loadImage, type ImageRequest } from '../jobs/load-image.ts';
import { findEffects, openEffects, openWornEffects, wearsEffects } from '../jobs/open-effect.ts';
import { openInput } from '../jobs/open-input.ts';
import { absolute, type ModelFlags } from './flags.ts';
import { EXIT, printable, printJson, report, shortPath } from './terminal.ts';

interface CheckFlags {
  json?: boolean;
  strict?: boolean;
  maxTextureSize: number;
  choose?: Record<string, string>;
}

export async function check(paths: string[], options: CheckFlags, flags: ModelFlags): Promise<void> {
  const { json, strict, maxTextureSize } = options;
  const files = new DiskFiles();
  const checkedImages = new Map<string | Uint8Array, Diagnostic[]>();

  async function checkImage({ path, embedded }: ImageRequest): Promise<Diagnostic[]> {
    const key = embedded?.bytes ?? path;
    const problems =
      checkedImages.get(key) ??
      (await loadImage({ path, embedded }, files).then(
        ({ width, height }) => {
          const name = embedded ? `its map "${embedded.name}"` : 'the texture';
          const message = `${name} is oversized: ${width} x ${height}, which is over ${maxTextureSize} a side`;
          return Math.max(width, height) > maxTextureSize ? [warning(message, { file: path })] : [];
        },
        (error: unknown) => [toDiagnostic(error, path)],
      ));
    checkedImages.set(key, problems);
    return problems;
  }

  async function checkModel(path: string, root: string | undefined): Promise<Diagnostic[]> {
    try {
      const { model, format, diagnostics } = await openInput(path, { ...flags, root }, files);
      if (wearsEffects(format)) {
        const names = model.materials.map(({ name }) => name);
        diagnostics.push(
          ...(await openWornEffects(names, { file: path, root, files, choices: {} })).diagnostics.map(asWarning),
        );
      }
      const images = model.materials.flatMap(mapsOf).flatMap(([slot, map]) => imageRequestFor(slot, map) ?? []);
      for (const image of images) diagnostics.push(...(await checkImage(image)));
      return [...new Set(diagnostics), ...describeFaults(model).map((message) => warning(message, { file: path }))];
    } catch (error) {
      return [toDiagnostic(error, path)];
    }
  }

  const results: { file: string; ok: boolean; diagnostics: Diagnostic[] }[] = [];
  for (const path of paths.map(absolute)) {
    const folder = statOf(path)?.isDirectory() ? path : undefined;
    const listed = folder ? listFiles(folder, files) : [path];
    const effects = await findEffects(
      listed.filter((each) => !folder || hasEffectExtension(each)),
      folder !== undefined,
    );
    for (const file of listed.filter(
      (each) => !folder || isImagePath(each) || looksLikeModel(each) || effects.includes(each),
    )) {
      const root = flags.root ?? folder;
      const diagnostics = effects.includes(file)
        ? (await openEffects({ file, root, files, choices: options.choose ?? {} })).diagnostics
        : await (isImagePath(file) ? checkImage({ path: file }) : checkModel(file, root));
      const ok = strict ? diagnostics.length === 0 : !hasErrors(diagnostics);
      results.push({ file, ok, diagnostics });
      report(diagnostics);
      if (!ok) process.exitCode = EXIT.badInput;
      if (!json) console.log(printable(`${ok ? 'ok  ' : 'FAIL'} ${shortPath(file)}`));
    }
  }
  if (json) printJson(results);
  else console.log(`${countOf(results.length, 'file')} checked, ${results.filter(({ ok }) => !ok).length} failed`);
}
