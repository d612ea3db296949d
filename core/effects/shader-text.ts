import { extensionOf } from '../files/paths.ts';
import type { Language } from '../shaders/syntax/tree.ts';

const SHADER_EXTENSION = /^(\w*shader|hlsli?|glsl|fxh?|cg(inc|fx|h)?|vert|frag)$/;
const HEADER_EXTENSION = /^(inc|h|hpp)$/;
const SHADER_WORD =
  /\b(gl_Position|gl_Frag\w+|SV_(?:POSITION|TARGET)|(?:float|half|vec|mat)[234](?:x[234])?|cbuffer|sampler2D|EAE6320_PLATFORM_\w+)\b|^[ \t]*#\s*version\s+\d{3}\b/m;
const ASSEMBLY = /^[^\S\r\n]*(?:[vp]s[._]\d[._]\w|!!(?:ARB|NV)?[vf]p\d|!!(?:RC|TS|ATI)\w*\d)/im;
const COMMENT = /\/\/[^\r\n]*|\/\*.*?(?:\*\/|$)/gs;
/** Numeric constants and the conditions around them: no string, so no secret. */
const CONSTANTS_LINE =
  /^\s*(#\s*include\b.*|(#\s*(define|undef|if|el|endif|pragma)|(static|const|float|int)\b)[^"']*)?$/;

/** A compiled Direct3D shader: a DXBC container, or the token stream of shader models 1 to 3. */
export function isCompiledShader(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  return start === 'DXBC' || (bytes[1] >= 1 && bytes[1] <= 3 && bytes[2] >= 0xfe && bytes[3] === 0xff);
}

export const hasShaderExtension = (file: string): boolean => SHADER_EXTENSION.test(extensionOf(file));

/** A file that another one names may be shown, and quoted in errors, only if this holds. */
export function isShaderText(file: string, text: string): boolean {
  if (text.includes('\0')) return false;
  if (hasShaderExtension(file) || ASSEMBLY.test(text)) return true;
  const code = text.replace(COMMENT, ' ');
  if (SHADER_WORD.test(code)) return true;
  return HEADER_EXTENSION.test(extensionOf(file)) && code.split(/\r\n?|\n/).every((line) => CONSTANTS_LINE.test(line));
}

/** Only HLSL has semantics. `code` should be preprocessed, since one file may hold both languages. */
export function languageOf(code: string): Language {
  return /[\w)\]]\s*:\s*(SV_\w+|(POSITION|COLOR|TEXCOORD)\d*)\s*[,;){]/i.test(code.replace(/\?[^:;?]*:/g, ''))
    ? 'hlsl'
    : 'glsl';
}

export const notShaderText = (asked: string): string =>
  `"${asked}" is not the text of a shader: it holds a NUL character, or no shader code`;
