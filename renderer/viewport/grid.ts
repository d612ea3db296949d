import {
  CustomBlending,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  type ShaderMaterialParameters,
  type Sphere,
} from 'three';
import fragmentShader from './shaders/grid.frag.glsl?raw';
import vertexShader from './shaders/grid.vert.glsl?raw';

/** In radii of the model. */
const REACH = 2;

/** It blends without being see-through to three.js, so that `renderOrder` can put it among the solid objects. */
export const FLOOR_BLENDING: ShaderMaterialParameters = {
  blending: CustomBlending,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneMinusSrcAlphaFactor,
  depthWrite: false,
};

/** A floor under the model. Its cells are a power of ten in model units, and meet at the model's origin. */
export class Grid extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor() {
    super(
      new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
      new ShaderMaterial({ vertexShader, fragmentShader, ...FLOOR_BLENDING }),
    );
    this.material.uniforms = { origin: { value: new Vector2() }, cellsPerUnit: { value: 1 } };
    // After the solid parts of the model, and before its effects and its see-through parts.
    this.renderOrder = 2;
  }

  /** The last is where the model's positions count from. */
  layUnder({ center, radius }: Sphere, floor: number, [x, , z] = [0, 0, 0]): void {
    const cell = 10 ** Math.floor(Math.log10(radius / 4));
    // A little lower, so that it does not flicker through a flat underside.
    this.position.set(center.x, floor - radius / 500, center.z);
    this.scale.setScalar(REACH * radius);
    this.material.uniforms.origin.value = new Vector2(((x + center.x) / cell) % 10, ((z + center.z) / cell) % 10);
    this.material.uniforms.cellsPerUnit.value = (REACH * radius) / cell;
  }
}
