import { extensionOf } from '../../files/paths.ts';
import { decodeText } from '../../text/text-file.ts';
import { isBytecode } from './assembly/bytecode.ts';

const WRITES_OUTPUT = String.raw`[a-z]\w\w[ \t\u00a0]+(op|oc|vo|fo)(\.[xyzw]+)?[, \t\u00a0]+([vf]\w{0,2}\d|["'])`;
const AS_LINE = new RegExp(String.raw`^[\d.: \t\u00a0]*${WRITES_OUTPUT}`, 'm');
const ANYWHERE = new RegExp(String.raw`${WRITES_OUTPUT}|(tex|TexOperation)\(\s*"oc"`);

/** AGAL has no extension of its own, so it is known by a line that writes an output, or by its header. */
export const isAgal = (bytes: Uint8Array, path: string): boolean =>
  extensionOf(path) === 'agal' || (isBytecode(bytes) && bytes[5] === 0xa1) || AS_LINE.test(decodeText(bytes));

/** Most ActionScript holds no AGAL. */
export const isActionScriptWithAgal = (bytes: Uint8Array, path: string): boolean =>
  extensionOf(path) === 'as' && ANYWHERE.test(decodeText(bytes));
