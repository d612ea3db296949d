import type { FileSource } from '../../core/files/file-source.ts';
import { dirname, isInside, join, relative, stemOf } from '../../core/files/paths.ts';
import { hasMagic, MAGIC } from '../../core/formats/bin/layout.ts';
import { meshFormatByContent, mayBeLuaOrBinaryMesh } from '../../core/formats/lua-mesh/recognise.ts';
import { modelFormatOf } from '../../core/formats/model-formats.ts';
import { isImagePath } from '../../core/images/image.ts';
import { LIMITS } from '../../core/limits.ts';
import { isLuaTable, kindOfLuaFile, LUA_HEAD_BYTES } from '../../core/lua/lua-kind.ts';
import { startOf, statOf } from '../files/disk-files.ts';
import { isWrittenByDrydock } from '../files/marks.ts';

const NAMED_LIKE_A_MESH = /\.\w*me?sh(\.raw)?$|\/(mesh|meshes|geometry|geometries)\/[^/]+$/i;
/** The most that 16-bit counts allow is 3.8 MB. A listing should not read every large glTF buffer. */
const LARGEST_LISTED_BINARY = 4_000_000;

/** Every file under a folder, sorted, without hidden ones and without following links out of it. */
export function walkFiles(top: string, files: FileSource): Iterable<string> {
  const realTop = files.realPath(top);
  const compare = new Intl.Collator('en', { numeric: true }).compare;
  const visited = new Set<string>();
  function* walk(folder: string): Iterable<string> {
    const real = files.realPath(folder);
    if (visited.has(real) || !isInside(realTop, real)) return;
    visited.add(real);
    const entries = files
      .list(folder)
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .sort((a, b) => Number(a.isFolder) - Number(b.isFolder) || compare(a.name, b.name));
    for (const { name, isFolder } of entries) {
      if (isFolder) yield* walk(join(folder, name));
      else yield join(folder, name);
    }
  }
  return walk(top);
}

export const listFiles = (top: string, files: FileSource): string[] => [...walkFiles(top, files)];

/** For a file in a folder. Many programs write `.bin` and `.lua` files, so there the content decides. */
export function looksLikeModel(path: string): boolean {
  const format = modelFormatOf(path)?.name;
  if (format === undefined) return NAMED_LIKE_A_MESH.test(path) && !isImagePath(path) && isLuaOrBinaryMesh(path);
  if (format === 'bin') return hasMagic(startOf(path, MAGIC.length)) || isLuaOrBinaryMesh(path);
  if (format === 'mesh') return !isLuaTable(startOf(path, LUA_HEAD_BYTES)) || isLuaOrBinaryMesh(path);
  return !mayBeLuaOrBinaryMesh(format) || isLuaOrBinaryMesh(path);
}

/** Leaves out what Drydock made from another of a folder's models: beside it, or in a mirror of a folder that holds it. */
export function withoutOutputs(models: string[], folder: string): string[] {
  const outputs = new Set(models.filter((path) => /\.(bin|glb)$/i.test(path) && isWrittenByDrydock(path)));
  if (outputs.size === 0) return models;
  const stemPathOf = (path: string): string => join(relative(folder, dirname(path)), stemOf(path));
  const sources = models.filter((path) => !outputs.has(path));
  const names = new Set(sources.flatMap((path) => [stemPathOf(path), relative(folder, path)]));
  function hasSource(path: string): boolean {
    const steps = stemPathOf(path).split('/');
    // The mirror's own folder is some run of these steps.
    return steps.some((_, from) =>
      steps.slice(from).some((__, count) => names.has(steps.toSpliced(from, count).join('/'))),
    );
  }
  return models.filter((path) => !outputs.has(path) || !hasSource(path));
}

/** Whatever its extension. */
export function isLuaOrBinaryMesh(path: string): boolean {
  const size = statOf(path)?.size ?? 0;
  const isLua = isLuaTable(startOf(path, Math.min(size, LUA_HEAD_BYTES)));
  // No Lua but a mesh grows so large, and its reader will name the limit.
  if (size > (isLua ? LIMITS.luaBytes.most : LARGEST_LISTED_BINARY)) return isLua;
  const bytes = startOf(path, size);
  return isLua ? kindOfLuaFile(bytes) === 'mesh' : meshFormatByContent(bytes) !== undefined;
}
