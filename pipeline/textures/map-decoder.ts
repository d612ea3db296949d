import type { Image } from '../../core/images/image.ts';
import { isFlatMirror, probeOf, withMaps, type Surface } from '../../core/images/mirror.ts';
import { safestOf, type Treatment } from '../../core/images/treatment.ts';
import { decodeImage } from '../images/decode-image.ts';

/** An image file that a model uses. */
export interface SourceMap {
  name: string;
  /** It is asked twice, so that a large scene's files need not all be in memory. */
  read: () => Uint8Array;
  uses: Treatment[];
  /** For a normal map, what it lies on. */
  surfaces: Surface<SourceMap>[];
}

/** Decodes the maps of one model. It keeps a few texels of each, since a normal map's encoding depends on others. */
export class MapDecoder {
  /** By hash. A damaged map has none, and its own encoding says so. */
  private readonly probes = new Map<string | undefined, Promise<Image | undefined>>();

  constructor(private readonly hashes: Map<SourceMap, string>) {}

  decode(source: SourceMap, bytes: Uint8Array, { kind }: Treatment): Promise<Image> {
    const image = decodeImage(bytes, source.name, kind === 'colour' ? 'colour' : 'data');
    this.probes.set(
      this.hashes.get(source),
      image.then(probeOf, () => undefined),
    );
    return image;
  }

  async isOnFlatMirror(normals: Image, surfaces: Surface<SourceMap>[]): Promise<boolean> {
    for (const surface of surfaces) {
      const probes = new Map<SourceMap, Image | undefined>();
      for (const { map } of [surface.roughness, surface.metalness]) if (map) probes.set(map, await this.probe(map));
      if (
        isFlatMirror(
          withMaps(surface, (map) => probes.get(map)),
          probeOf(normals),
        )
      )
        return true;
    }
    return false;
  }

  private async probe(source: SourceMap): Promise<Image | undefined> {
    const hash = this.hashes.get(source);
    if (!this.probes.has(hash)) void this.decode(source, source.read(), safestOf(source.uses));
    return this.probes.get(hash);
  }
}
