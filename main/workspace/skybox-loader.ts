import { normalize } from 'pathe';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { ImageHandle } from '../../core/protocol.ts';
import type { Dependencies } from '../files/disk-files.ts';
import { installedPath } from '../files/installation.ts';
import { ImageCache, type CachedImage } from './image-cache.ts';
import type { Pass } from './pass.ts';
import type { Outcome } from './tasks.ts';

type Face = NonNullable<CachedImage['image']>;

/** Keeps the skybox up to date. While a set is incomplete or broken, the last good one stays. */
export class SkyboxLoader {
  faces?: Face[];
  diagnostics: Diagnostic[] = [];
  private readonly images = new ImageCache();
  private choice = 'grey';
  private search?: Outcome<string[]>;

  get handles(): ImageHandle[] | undefined {
    return this.faces?.map((face) => face.handle);
  }

  get dependencies(): Dependencies[] {
    return [...(this.search ? [this.search] : []), ...this.images.all].map((each) => each.dependencies);
  }

  async update(choice: string, pass: Pass): Promise<void> {
    const face = choice === 'space' ? normalize(installedPath('assets/skyboxes/space_0.jpg')) : choice;
    if (choice === 'grey') [this.search, this.faces] = [undefined, undefined];
    else if (choice !== this.choice || !this.search || pass.isStale(this.search.dependencies)) {
      this.search = await pass.run('findSkybox', face, face);
    }
    this.choice = choice;

    const loaded = await this.images.update(this.search?.value?.map((path) => ({ path })) ?? [], pass);
    this.diagnostics = [this.search, ...loaded].flatMap((each) => each?.error ?? []);
    const faces = loaded.flatMap(({ image }) => image ?? []);
    if (faces.length < 6) return;
    const side = faces[0].handle.width;
    if (faces.every(({ handle }) => handle.width === side && handle.height === side)) this.faces = faces;
    else
      this.diagnostics.push({
        severity: 'error',
        message: 'the six faces of a skybox must be squares of one size',
        file: face,
      });
  }
}
