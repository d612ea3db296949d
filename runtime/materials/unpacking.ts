import { ShaderChunk } from 'three';
import type { Shader } from './shader-edits.ts';

/** By a map of three.js's material: GLSL that makes, of the `texel` that is stored, the one that three.js expects. */
export type Unpacking = Record<string, string>;

const READ = /texture2D\( (\w+), \w+ \)/g;

/** Undefined if it leaves the `channels` that are read as they are. */
export function swizzleOf(swizzle: string, isInverted = false, channels = 'rgba'): string | undefined {
  if (!isInverted && Array.from(channels).every((channel) => swizzle['rgba'.indexOf(channel)] === channel)) return;
  const value = `vec4(${Array.from(swizzle, (letter) => (/\d/.test(letter) ? `${letter}.0` : `texel.${letter}`)).join()})`;
  return isInverted ? `(1.0 - ${value})` : value;
}

/** It writes out the chunks that it changes, so it comes after the edits that look for them. */
export function unpackMaps(shader: Shader, unpacking: Unpacking): void {
  const chunks: Partial<Record<string, string>> = ShaderChunk;
  shader.fragmentShader = `vec4 texel;\n${shader.fragmentShader}`.replace(/#include <(\w+)>/g, (line, name: string) => {
    const chunk = chunks[name]?.replace(READ, (read, map: string) =>
      Object.hasOwn(unpacking, map) ? `(texel = ${read}, ${unpacking[map]})` : read,
    );
    return chunk === undefined || chunk === chunks[name] ? line : chunk;
  });
}
