import { kindOfLuaFile } from '../../lua/lua-kind.ts';
import { readBinaryEffect } from './layouts.ts';

/** EAE6320's effects and materials have no extension of their own, so only content tells. */
export function isLuaOrBinaryEffect(bytes: Uint8Array): boolean {
  const kind = kindOfLuaFile(bytes);
  return kind === 'effect' || kind === 'material' || readBinaryEffect(bytes) !== undefined;
}
