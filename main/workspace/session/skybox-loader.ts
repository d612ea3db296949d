import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { ImageHandle } from '../../../core/protocol.ts';
import type { Dependencies } from '../../../pipeline/files/disk-files.ts';
import { SAMPLES_FOLDER } from '../../../pipeline/files/places.ts';
import type { LoadedSkybox } from '../../../pipeline/images/load-skybox.ts';
import { blobOf, withHandle, type HeldImage } from './image-cache.ts';
import type { Reading } from './reading.ts';

/** Keeps one skybox up to date. While its files are incomplete or broken, the last good one stays. */
export class SkyboxLoader {
  diagnostics: Diagnostic[] = [];
  dependencies: Dependencies[] = [];
  private faces?: HeldImage[];

  constructor(readonly choice: string) {}

  get handles(): ImageHandle[] | undefined {
    return this.faces?.map((face) => face.handle);
  }

  get blobs(): [string, Uint8Array][] {
    return this.faces?.map(blobOf) ?? [];
  }

  async update(reading: Reading): Promise<void> {
    const { choice, dependencies: known } = this;
    if (choice === 'grey' || (known.length > 0 && !known.some(reading.isStale))) return;
    const path = choice === 'space' ? `${SAMPLES_FOLDER}/skyboxes/space_0.jpg` : choice;
    const { value, error, dependencies } = await reading.run('loadSkybox', path, path);
    this.diagnostics = error ? [error] : [];
    // Once a set is whole, its folder no longer matters, or each save beside it would decode it again.
    this.dependencies = [new Map([...dependencies].filter(([each]) => value?.paths.includes(each) ?? true))];
    if (!value) return;
    this.faces = splitFaces(value);
    for (const each of value.paths) reading.noteRead(each);
  }
}

function splitFaces({ side, isHalfFloat, bytes }: LoadedSkybox): HeldImage[] {
  const size = bytes.length / 6;
  const details = { width: side, height: side, channels: 4, hasAlpha: false, isHalfFloat } as const;
  return [0, 1, 2, 3, 4, 5].map((at) => withHandle({ ...details, bytes: bytes.subarray(at * size, (at + 1) * size) }));
}
