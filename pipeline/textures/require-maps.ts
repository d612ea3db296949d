import { messageOf } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { onInputError } from '../../core/installation-error.ts';
import { unusableMap } from '../../core/maps/unusable-map.ts';
import { mapsOf, type Material } from '../../core/model/material.ts';
import { imageRequestFor, readImageFile } from '../images/load-image.ts';

/** A plain export goes on without a damaged map. One that is to ship must not. A missing map has had its warning. */
export async function requireMaps(materials: Material[], files: FileSource): Promise<void> {
  const sound = new Set<unknown>();
  for (const [slot, map] of materials.flatMap(mapsOf)) {
    const request = imageRequestFor(slot, map);
    if (!request || sound.has(map.embedded ?? map.found)) continue;
    await readImageFile(request, files).catch(
      onInputError((error) => {
        throw unusableMap(map.asked, messageOf(error.cause ?? error));
      }),
    );
    sound.add(map.embedded ?? map.found);
  }
}
