import { basename, dirname, isInside, stemOf } from '../files/paths.ts';
import type { FolderIndex } from './folder-index.ts';
import { foldName } from './names.ts';

export const TEXTURE_FOLDER = /\/(textures?|tex|maps?|images?|img|bitmaps?|materials?|skins?)$/i;
/** The models that are known by their extension alone, and that name other files. */
export const MODEL = /\.(ase|obj|gltf|glb|mesh|mesh\.xml|fbx|dae|3ds|ply)$/i;

/**
 * The other model in whose folder a file lies, if any: a name alone is no reason to take such a file. `namedIn` is
 * where the name stands, since a library that is borrowed from another model brings its maps along.
 */
export function ownerOf(file: string, model: string, index: FolderIndex, namedIn = model): string | undefined {
  const own = dirname(model);
  for (let inner = file, folder = dirname(file); folder !== inner; [inner, folder] = [folder, dirname(folder)]) {
    if (folder === own || (dirname(namedIn) !== own && isInside(folder, namedIn))) return undefined;
    const models = index.filesIn(folder).filter((path) => MODEL.test(path));
    // Above the model, the subfolders are anyone's, apart from those for textures.
    if (isInside(folder, own))
      return inner === file || TEXTURE_FOLDER.test(inner) ? strangerAmong(models, file, model) : undefined;
    if (models.length > 0) return models[0];
  }
  return undefined;
}

/** A folder above a model may be its own too, as `ship.obj`'s is for `lods/ship_far.obj`. An export claims nothing. */
function strangerAmong(models: string[], file: string, model: string): string | undefined {
  const sources = models.filter((other) => !/\.glb$/i.test(other));
  const namesake = sources.find((other) => basename(other) === basename(model));
  const isKin = isNamedAfter(file, model) || sources.some((other) => isNamedAfter(model, other));
  return namesake ?? (isKin ? undefined : sources.at(0));
}

function isNamedAfter(file: string, model: string): boolean {
  const [name, stem] = [basename(file), stemOf(model)].map(foldName);
  return name.startsWith(stem) && /[-_. ]/.test(name.charAt(stem.length));
}
