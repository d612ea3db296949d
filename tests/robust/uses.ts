// All that the commands do with a file, without their start-up.
import { expect } from 'vitest';
import { findFaults } from '../../core/checks/model-faults.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { summarise } from '../../core/checks/summary.ts';
import { exportBin } from '../../pipeline/export/bin.ts';
import { exportGlb } from '../../pipeline/export/glb/glb.ts';
import { loadImage } from '../../pipeline/images/load-image.ts';
import { loadSkybox } from '../../pipeline/images/load-skybox.ts';
import { openInput } from '../../pipeline/open/open-input.ts';
import { ensureTangents } from '../../pipeline/open/open-model.ts';

export async function useModel(path: string, files: FileSource) {
  const { recipe, ...opened } = await openInput(path, {}, files);
  const { triangles } = summarise(opened.model);
  findFaults(opened.model);
  const model = await ensureTangents(opened);
  const request = { model, output: `${path}.out`, baked: [], settings: recipe.settings };
  const { bytes } = await exportBin(request, files);
  // Outside `expect`, a .bin that Drydock cannot read back would pass for a refusal of the input.
  expect(() => expect(readBin(bytes).mesh.indices.length).toBe(3 * triangles)).not.toThrow();
  return (await exportGlb(request, files)).bytes;
}

export async function useImage(path: string, files: FileSource) {
  const { width, height, pixels } = await loadImage({ path }, files);
  expect(pixels.length).toBe(4 * width * height);
}

export async function useSkybox(path: string, files: FileSource) {
  const { side, isHalfFloat, bytes } = await loadSkybox(path, files);
  expect(bytes.length).toBe(6 * side * side * (isHalfFloat ? 8 : 4));
}
