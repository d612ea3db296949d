import { warning } from '../../core/diagnostic.ts';
import type { Model } from '../../core/model/model.ts';
import type { BakeSettings } from '../../core/settings/bake-settings.ts';
import type { Baker } from '../bake/baker.ts';
import { encodeOcclusionPng } from '../bake/occlusion-png.ts';
import { report, startProgress } from './terminal.ts';

export interface BakeFlags {
  raw?: boolean;
  threads?: number;
  device?: string;
}

/** Bakes with a progress bar. Ctrl+C rejects with an AbortError. */
export async function bakeInput(
  baker: Baker,
  { path, model, settings }: { path: string; model: Model; settings: BakeSettings },
  { raw }: BakeFlags,
): Promise<{ png: Uint8Array; uvSet: number }> {
  const cancel = new AbortController();
  const interrupt = (): void => cancel.abort();
  const progress = startProgress('Baking');
  process.once('SIGINT', interrupt);
  const map = await baker
    .bake({ model, raw }, settings, { signal: cancel.signal, onProgress: progress.update })
    .finally(() => {
      progress.finish();
      process.off('SIGINT', interrupt);
    });
  report(map.warnings.map((message) => warning(message, { file: path })));
  return { png: await encodeOcclusionPng(map, settings.strength), uvSet: map.uvSet };
}
