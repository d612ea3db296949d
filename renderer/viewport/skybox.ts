import { BufferGeometry, Float32BufferAttribute, Mesh, ShaderMaterial, Vector2, type Texture } from 'three';
import fragmentShader from './shaders/skybox.frag.glsl?raw';
import vertexShader from './shaders/skybox.vert.glsl?raw';

/** The tangent of half the sky's field of view. It is wider than the camera's, or a face would look blurred. */
const HALF_VIEW = 0.6;

/** Has a perspective of its own, which it keeps under an orthographic camera. */
export class Skybox extends Mesh<BufferGeometry, ShaderMaterial> {
  private readonly halfView = new Vector2();

  constructor() {
    super(
      new BufferGeometry().setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)),
      new ShaderMaterial({ vertexShader, fragmentShader, depthWrite: false }),
    );
    this.material.uniforms = { sky: { value: null }, halfView: { value: this.halfView } };
    // After the model, so that no covered pixel is shaded.
    Object.assign(this, { frustumCulled: false, renderOrder: 1, visible: false });
  }

  setFaces(cube: Texture | undefined): void {
    this.material.uniforms.sky.value = cube ?? null;
    this.visible = cube !== undefined;
  }

  setAspect(aspect: number): void {
    this.halfView.set(Math.max(1, aspect), Math.max(1, 1 / aspect)).multiplyScalar(HALF_VIEW);
  }
}
