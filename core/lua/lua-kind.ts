import { decodeText } from '../text/text-file.ts';
import { EFFECT_PATH, foldKey, FRAGMENT_SHADER, INDEX_LIST, SHADER_PAIR, VERTEX_LIST, VERTEX_SHADER } from './keys.ts';

export type LuaKind = 'mesh' | 'effect' | 'material';

/** Enough for the comments at the top of a file. */
export const LUA_HEAD_BYTES = 16_384;

const COMMENT = /--\[(=*)\[.*?(?:\]\1\]|$)|--[^\r\n]*/gs;
const ASSIGNMENT = /\b([a-z_]\w{0,63})(?:["']\s*\])?\s*=\s*(\{\s*)?(["']|\[=*\[)?/gi;

/** Whether a file starts with `return {`. */
export function isLuaTable(bytes: Uint8Array): boolean {
  return /^\s*return\s*(\(\s*)?\{/.test(codeOf(bytes.subarray(0, LUA_HEAD_BYTES)));
}

/** Goes by the keys, without parsing, so a file with a syntax error is still known for what it is. */
export function kindOfLuaFile(bytes: Uint8Array): LuaKind | undefined {
  if (!isLuaTable(bytes)) return undefined;
  const [lists, paths, pathLists] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const [, name, brace, quote] of codeOf(bytes).matchAll(ASSIGNMENT)) {
    if (quote) (brace ? pathLists : paths).add(name);
    else if (brace) lists.add(name);
  }
  const has = (key: RegExp, ...groups: Set<string>[]): boolean =>
    groups.some((names) => [...names].some((name) => key.test(foldKey(name))));

  if (has(VERTEX_LIST, lists) && has(INDEX_LIST, lists)) return 'mesh';
  // A project's list of assets to build has shaders and effects too.
  if (has(/^(meshes|geometries|effects|materials|arguments)$/, lists, pathLists)) return undefined;
  if (has(VERTEX_SHADER, paths, pathLists) || has(FRAGMENT_SHADER, paths, pathLists)) return 'effect';
  if (has(SHADER_PAIR, pathLists) || (has(/^path$/, paths) && has(FRAGMENT_SHADER, lists))) return 'effect';
  return has(EFFECT_PATH, paths, pathLists) ? 'material' : undefined;
}

function codeOf(bytes: Uint8Array): string {
  return decodeText(bytes).replace(COMMENT, ' ');
}
