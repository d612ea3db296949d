import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { ImageHandle } from '../../../core/protocol.ts';
import type { Dependencies } from '../../../pipeline/files/disk-files.ts';
import { SAMPLES_FOLDER } from '../../../pipeline/files/places.ts';
import type { LoadedSkybox } from '../../../pipeline/images/load-skybox.ts';
import { withHandle } from './image-cache.ts';
import type { Reading } from './reading.ts';

type Face = ReturnType<typeof withHandle>;

/** Keeps the skybox up to date. While its files are incomplete or broken, the last good one stays. */
export class SkyboxLoader {
  diagnostics: Diagnostic[] = [];
  dependencies: Dependencies[] = [];
  private faces?: Face[];
  private choice = 'grey';

  get handles(): ImageHandle[] | undefined {
    return this.faces?.map((face) => face.handle);
  }

  get blobs(): [string, Uint8Array][] {
    return this.faces?.map(({ handle, bytes }) => [handle.key, bytes]) ?? [];
  }

  async update(choice: string, reading: Reading): Promise<void> {
    if (choice === this.choice && !this.dependencies.some(reading.isStale)) return;
    if (choice !== this.choice)
      [this.choice, this.faces, this.diagnostics, this.dependencies] = ['grey', undefined, [], []];
    if (choice !== 'grey')
      await this.load(choice === 'space' ? `${SAMPLES_FOLDER}/skyboxes/space_0.jpg` : choice, reading);
    this.choice = choice;
  }

  private async load(path: string, reading: Reading): Promise<void> {
    const { value, error, dependencies } = await reading.run('loadSkybox', path, path);
    this.diagnostics = error ? [error] : [];
    // Once a set is whole, its folder no longer matters, or each save beside it would decode it again.
    this.dependencies = [new Map([...dependencies].filter(([each]) => value?.paths.includes(each) ?? true))];
    if (!value) return;
    this.faces = splitFaces(value);
    for (const each of value.paths) reading.noteRead(each);
  }
}

function splitFaces({ side, isHalfFloat, bytes }: LoadedSkybox): Face[] {
  const size = bytes.length / 6;
  const details = { width: side, height: side, channels: 4, hasAlpha: false, isHalfFloat } as const;
  return [0, 1, 2, 3, 4, 5].map((at) => withHandle({ ...details, bytes: bytes.subarray(at * size, (at + 1) * size) }));
}
