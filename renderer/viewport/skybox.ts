import { BufferGeometry, Float32BufferAttribute, Mesh, ShaderMaterial, type Matrix4 } from 'three';
import type { Look } from '../../runtime/ship/look.ts';
import display from '../../runtime/ship/shaders/display.glsl?raw';
import fragmentShader from './shaders/skybox.frag.glsl?raw';
import vertexShader from './shaders/skybox.vert.glsl?raw';
import { skyLightOf } from './sky-light.ts';
import type { Cube } from '../../runtime/textures.ts';

/** The background, and the light that it gives to glTF materials. */
export class Skybox extends Mesh<BufferGeometry, ShaderMaterial> {
  faces?: Cube;

  /** `unproject` is of a perspective that the sky keeps under an orthographic camera too. */
  constructor(
    private readonly look: Look,
    unproject: Matrix4,
  ) {
    look.set({ sky: null, skyLevels: 0, skyLight: new Float32Array(18) });
    const uniforms = { ...look.uniforms, unproject: { value: unproject } };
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
    this.faces = faces;
    this.look.set({ sky: faces ?? null });
    this.look.flip({ HAS_SKY: faces ? 'true' : 'false' });
    if (faces) this.look.set({ skyLevels: Math.log2(faces.images[0].width), skyLight: skyLightOf(faces) });
  }
}
