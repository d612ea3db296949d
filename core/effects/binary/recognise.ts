import { kindOfLuaFile } from '../../lua/lua-kind.ts';
import { readBinaryEffect } from './layouts.ts';

/** The course's effects and materials have no extension of their own, so only content tells. */
export function isCourseEffect(bytes: Uint8Array): boolean {
  const kind = kindOfLuaFile(bytes);
  return kind === 'effect' || kind === 'material' || readBinaryEffect(bytes) !== undefined;
}
