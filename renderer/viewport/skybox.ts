import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  LinearSRGBColorSpace,
  Mesh,
  MeshBasicMaterial,
  ShaderMaterial,
  type Matrix4,
} from 'three';
import { isBehindGlass, type Look } from '../../runtime/ship/look.ts';
import display from '../../runtime/ship/shaders/display.glsl?raw';
import fragmentShader from './shaders/skybox.frag.glsl?raw';
import vertexShader from './shaders/skybox.vert.glsl?raw';

/** As the screen is sent it. */
export const GREY = new Color().setHex(0x404040, LinearSRGBColorSpace);

/** What glass refracts is light, so there the grey must be too. This draws nothing: it comes first, and clears again. */
export class GreyBehindGlass extends Mesh {
  constructor(look: Look) {
    super(new BufferGeometry(), new MeshBasicMaterial());
    Object.assign(this, { frustumCulled: false, renderOrder: -Infinity });
    this.onBeforeRender = (renderer) => {
      if (!isBehindGlass(renderer)) return;
      const exposure = look.uniforms.toneMappingExposure.value as number;
      const light = GREY.clone().convertSRGBToLinear();
      renderer.setClearColor(light.multiplyScalar(1 / exposure));
      renderer.clearColor();
    };
  }
}

/** The background, unless that is grey. */
export class Skybox extends Mesh<BufferGeometry, ShaderMaterial> {
  /** `unproject` is of a perspective that the sky keeps under an orthographic camera too. */
  constructor(look: Look, unproject: Matrix4) {
    const uniforms = { ...look.uniforms, unproject: { value: unproject }, sky: { value: null } };
    super(
      new BufferGeometry().setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)),
      new ShaderMaterial({ vertexShader, fragmentShader: display + fragmentShader, uniforms, depthWrite: false }),
    );
    look.attach(this.material);
    // Before the effects, which may leave no depth behind.
    Object.assign(this, { frustumCulled: false, renderOrder: 1 });
  }
}
