import { AlwaysDepth, PlaneGeometry, ShaderMaterial, type Material } from 'three';
import type { Pass } from '../../core/effects/effect.ts';
import { defaultAttributes } from '../constant-attributes.ts';

export const SCREEN = new PlaneGeometry(2, 2);
for (const name of ['uv1', 'uv2', 'uv3']) SCREEN.setAttribute(name, SCREEN.getAttribute('uv'));
SCREEN.attributes = { ...defaultAttributes(), ...SCREEN.attributes };
export const FAR_SCREEN = SCREEN.clone().translate(0, 0, 0.99999);

/** Clears when it is drawn on `SCREEN`, so that a clear can take its turn among the meshes. */
export function createClearMaterial({ clear: { colour, depth = false } = {}, target }: Pass): Material {
  const [red = 0, green = 0, blue = 0, alpha = 0] = colour ?? [];
  return new ShaderMaterial({
    vertexShader: 'void main() { gl_Position = vec4(position.xy, 1.0, 1.0); }',
    fragmentShader: 'uniform vec4 colour; void main() { gl_FragColor = colour; }',
    uniforms: { colour: { value: [red, green, blue, target === undefined ? 1 : alpha] } },
    colorWrite: colour !== undefined,
    depthWrite: depth,
    depthFunc: AlwaysDepth,
  });
}
