import { isLuaTable } from '../../lua/lua-kind.ts';
import { hasMagic } from '../bin/layout.ts';
import { fittingLayouts } from './binary-layouts.ts';

/** EAE6320's meshes have no extension of their own, and often borrow one of these. */
const SHARED_FORMATS = [undefined, 'lua', 'bmesh', 'mesh', 'bin'];

/** `named` is the format that the file's extension stands for. */
export function mayBeLuaOrBinaryMesh(named: string | undefined): boolean {
  return SHARED_FORMATS.includes(named);
}

/** Which of EAE6320's two readers a file is for, by its content. */
export function meshFormatByContent(bytes: Uint8Array): 'lua' | 'bmesh' | undefined {
  if (hasMagic(bytes)) return undefined;
  if (isLuaTable(bytes)) return 'lua';
  return fittingLayouts(bytes).length > 0 ? 'bmesh' : undefined;
}
