import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  LinearSRGBColorSpace,
  Mesh,
  ShaderMaterial,
  type Matrix4,
} from 'three';
import type { Look } from '../../runtime/ship/look.ts';
import display from '../../runtime/ship/shaders/display.glsl?raw';
import fragmentShader from './shaders/skybox.frag.glsl?raw';
import vertexShader from './shaders/skybox.vert.glsl?raw';
import type { Cube } from '../../runtime/textures.ts';

/** As the screen is sent it. */
export const GREY = new Color().setHex(0x404040, LinearSRGBColorSpace);

/** The background. A grey one needs drawing only behind glass, which wants it as light. */
export class Skybox extends Mesh<BufferGeometry, ShaderMaterial> {
  faces?: Cube;

  /** `unproject` is of a perspective that the sky keeps under an orthographic camera too. */
  constructor(look: Look, unproject: Matrix4) {
    const uniforms = { ...look.uniforms, unproject: { value: unproject }, sky: { value: null }, grey: { value: GREY } };
    super(
      new BufferGeometry().setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)),
      new ShaderMaterial({
        vertexShader,
        fragmentShader: display + fragmentShader,
        uniforms,
        depthWrite: false,
      }),
    );
    look.attach(this.material);
    // Before the effects, which may leave no depth behind.
    Object.assign(this, { frustumCulled: false, renderOrder: 1 });
  }

  setFaces(faces: Cube | undefined): void {
    if (faces === this.faces) return;
    const { material } = this;
    material.uniforms.sky.value = this.faces = faces;
    material.defines.HAS_SKY = faces !== undefined;
    material.needsUpdate = true;
  }
}
