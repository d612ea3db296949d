import { crc32 } from 'node:zlib';
import { InputError } from '../../../../core/diagnostic.ts';
import { basename, dirname, join, relative } from '../../../../core/files/paths.ts';
import { isImagePath } from '../../../../core/images/image.ts';
import { LIMITS } from '../../../../core/limits.ts';
import { readImageName } from '../../../../core/maps/image-names.ts';
import { filesOf, mapFiles, type Recipe } from '../../../../core/recipe/recipe.ts';
import { formatRecipe, type SavedRecipe } from '../../../../core/recipe/saved-form.ts';
import { DiskFiles } from '../../../../pipeline/files/disk-files.ts';
import { sweep } from '../../../../pipeline/files/leftovers.ts';
import { SAMPLES_FOLDER } from '../../../../pipeline/files/places.ts';
import { trustHostsOf } from '../../../../pipeline/files/trusted-hosts.ts';
import { writeOutputsSync } from '../../../../pipeline/files/write-output.ts';
import { inputOf, type Input } from '../../../../pipeline/open/input.ts';
import { listFiles } from '../../../../pipeline/open/list-assets.ts';
import { formerUnitOf } from '../../../../pipeline/open/model-unit.ts';
import { isNear, recipePath } from '../../../../pipeline/open/recipe-file.ts';

/**
 * Writes the recipe, and gives it as it was written, with the copy of each file. What came through a browser is not
 * the project's, and a far link would be refused, so both are copied beside it.
 */
export function saveRecipe(
  input: Input,
  edited: Recipe,
  last: SavedRecipe,
): { file: string; recipe: Recipe; copies: Map<string, string> } {
  const model = input.path;
  if (input.origin === 'copy' || input.origin === 'shape')
    throw new InputError('it has no folder on disk to save its settings in', { file: model });
  const disk = new DiskFiles();
  if (!disk.exists(model)) throw new InputError('it is gone, so its settings cannot be saved', { file: model });
  const file = recipePath(input, disk);
  const folder = file.replace(/\.drydock\.json$/i, '.drydock');
  const farLinks = Object.values(edited.links).filter((link) => !isNear(model, link, disk));
  const copies = new Map<string, string>();
  for (const path of filesOf(edited).filter((each) => disk.exists(each))) {
    const { origin, root: drop = '' } = inputOf(path);
    if (origin === 'copy') {
      const isMap = isImagePath(path) && path !== edited.settings.skybox;
      for (const original of [path, ...(isMap ? setOf(path, disk) : listFiles(drop, disk))])
        copies.set(original, join(folder, basename(drop), relative(drop, original)));
    } else if (farLinks.includes(path)) {
      // By content, so that it never meets a namesake, or the copy of an earlier version.
      const checksum = crc32(disk.read(path, LIMITS.binaryBytes)).toString(16);
      copies.set(path, join(folder, `link-${checksum}`, basename(path)));
    }
  }
  const recipe = mapFiles(edited, (path) => copies.get(path) ?? path);

  const outputs = [...copies].map(([original, path]) => ({ path, data: disk.read(original, LIMITS.binaryBytes) }));
  // Each drop is copied into a new folder, so no write would come by what a killed save left in an older one.
  for (const { name } of disk.list(folder)) sweep(join(folder, name));
  // Those of flags were never picked.
  trustHostsOf(filesOf(recipe));
  const data = formatRecipe(
    recipe,
    { file, samples: SAMPLES_FOLDER, formerUnit: formerUnitOf(model, disk), base: last.base },
    last,
  );
  writeOutputsSync([...outputs, { path: file, data, isNamed: true }], { flush: true });
  return { file, recipe, copies };
}

/** The maps that are found beside a chosen one, as `hull_n` is beside `hull`. */
function setOf(map: string, disk: DiskFiles): string[] {
  const beside = disk.list(dirname(map)).flatMap(({ name, isFolder }) => (isFolder ? [] : join(dirname(map), name)));
  return beside.filter((path) => isImagePath(path) && readImageName(path).subject === readImageName(map).subject);
}
