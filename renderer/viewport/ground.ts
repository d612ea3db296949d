import {
  LinearMipmapLinearFilter,
  MathUtils,
  Matrix4,
  Mesh,
  NearestFilter,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  RedFormat,
  RGFormat,
  ShaderMaterial,
  Sphere,
  Vector3,
  WebGLRenderTarget,
  type Object3D,
  type RenderTargetOptions,
  type WebGLRenderer,
} from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { typedToLinear } from '../../core/model/colour.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { Reach } from '../../runtime/reach.ts';
import type { CasterPass } from '../../runtime/shadows/caster-material.ts';
import type { Tile } from './camera-rig.ts';
import { FLOOR_BLENDING } from './grid.ts';
import common from './shaders/ground.glsl?raw';
import fragmentShader from './shaders/ground.frag.glsl?raw';
import vertexShader from './shaders/ground.vert.glsl?raw';
import blur from './shaders/ground-blur.frag.glsl?raw';
import cast from './shaders/ground-cast.frag.glsl?raw';
import contact from './shaders/ground-contact.frag.glsl?raw';
import soften from './shaders/ground-soften.frag.glsl?raw';
import { aimAtCasters } from './sun.ts';

export type Extent = Pick<Reach, 'sphere' | 'floor'>;

const [SILHOUETTE_SIDE, CONTACT_SIDE] = [512, 256];
/** In radii of the scene: where a long shadow has faded away, and the room for the blur around a silhouette. */
const [EXTENT, BLUR_ROOM] = [7, 1.2];
/** Not quite, or an upright sheet would be seen edge on. */
const OVERHEAD = new Vector3(0.024, 1, 0.017).normalize();
/** Of the sun's shadow, as shares of the silhouette's side, and how it grows with the distance from the caster. */
const [BLURS, SUN_RADIUS] = [[0, 1, 2, 3].map((band) => 0.003 * 2.4 ** band), 0.08];
/** The alpha of the sun's shadow where there is no other light. */
const DARKEST = 0.75;

const targetOf = (side: number, options: RenderTargetOptions): WebGLRenderTarget =>
  new WebGLRenderTarget(side, side, { depthBuffer: false, ...options });

/**
 * A floor that shows only two shadows: the one that the sun casts, and the contact shadow, which is how much of the sky
 * the scene hides. Each is worked out from one silhouette into a texture, so a frame only looks them up.
 */
export class Ground extends Mesh<PlaneGeometry, ShaderMaterial> {
  private readonly overhead = targetOf(SILHOUETTE_SIDE, { minFilter: NearestFilter, magFilter: NearestFilter });
  private readonly sunward = targetOf(SILHOUETTE_SIDE, {
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
  });
  private readonly spare = targetOf(CONTACT_SIDE, { format: RGFormat });
  private readonly contact = targetOf(CONTACT_SIDE, { format: RGFormat });
  private readonly cast = targetOf(SILHOUETTE_SIDE, { format: RedFormat });
  private readonly camera = new OrthographicCamera();
  private readonly sphere = new Sphere();
  private readonly uniforms = {
    overhead: { value: this.overhead.texture },
    sunward: { value: this.sunward.texture },
    source: { value: this.spare.texture },
    contactShadow: { value: this.contact.texture },
    castShadow: { value: this.cast.texture },
    floorToOverhead: { value: new Matrix4() },
    floorToSunward: { value: new Matrix4() },
    sceneHeight: { value: 1 },
    blurs: { value: BLURS },
    pictureSize: { value: [0, 0] },
    tile: { value: [0, 0, 0, 0] },
    castDarkness: { value: 0 },
  };
  private readonly contactPasses = [contact, blur, soften, soften].map((shader) => this.passOf(shader));
  private readonly castPass = this.passOf(cast);

  constructor(private readonly casterPass: CasterPass) {
    super(
      new PlaneGeometry(2 * EXTENT, 2 * EXTENT).rotateX(-Math.PI / 2),
      new ShaderMaterial({
        vertexShader,
        fragmentShader: common + fragmentShader,
        defines: { EXTENT: EXTENT.toFixed(1) },
        ...FLOOR_BLENDING,
      }),
    );
    this.material.uniforms = this.uniforms;
    // Over the sky, and under the grid.
    Object.assign(this, { frustumCulled: false, renderOrder: 1.5 });
  }

  /** `held` has every caster in it. All is in the world. */
  layUnder(held: Sphere, { sphere, floor }: Extent, { lightColor, ambientColor, lightAltitude }: Settings): void {
    this.sphere.set(held.center, BLUR_ROOM * held.radius);
    this.position.copy(sphere.center).setY(floor);
    this.scale.setScalar(sphere.radius);
    this.updateMatrix();
    const sunHeight = Math.max(Math.sin(MathUtils.degToRad(lightAltitude)), 0);
    const [sun, ambient] = [lightColor, ambientColor].map((colour) => Math.max(...typedToLinear(colour)));
    const left = sun * sunHeight > 0 ? ambient / (ambient + sun * sunHeight) : 1;
    this.casterPass.floorHeight.value = floor;
    this.casterPass.sceneHeight.value = 2 * held.radius;
    this.uniforms.sceneHeight.value = (2 * held.radius) / sphere.radius;
    // It is blended with sRGB. And it fades as the sun sets, even with no other light.
    this.uniforms.castDarkness.value = Math.min(1 - left ** (1 / 2.2), DARKEST, 8 * sunHeight);
  }

  /** Towards the border of the picture that a tile is of. With none, it runs out of the picture. */
  fadeWithin([width, height, ...part]: Tile = [0, 0, 0, 0, 0, 0]): void {
    this.uniforms.pictureSize.value = [width, height];
    this.uniforms.tile.value = part;
  }

  drawContact(renderer: WebGLRenderer, casters: Object3D): void {
    this.casterPass.isOverhead.value = true;
    this.drawSilhouette(renderer, casters, OVERHEAD, this.overhead, this.uniforms.floorToOverhead.value);
    // Back and forth between two targets.
    this.contactPasses.forEach((pass, at) => {
      const [source, target] = at % 2 === 0 ? [this.contact, this.spare] : [this.spare, this.contact];
      this.uniforms.source.value = source.texture;
      drawInto(renderer, target, () => pass.render(renderer));
    });
  }

  drawCast(renderer: WebGLRenderer, casters: Object3D, toSun: Vector3): void {
    if (toSun.y <= 0) return;
    this.casterPass.isOverhead.value = false;
    this.casterPass.bandHeights.value = BLURS.map((share) => (2 * this.sphere.radius * share * toSun.y) / SUN_RADIUS);
    this.drawSilhouette(renderer, casters, toSun, this.sunward, this.uniforms.floorToSunward.value);
    drawInto(renderer, this.cast, () => this.castPass.render(renderer));
  }

  private drawSilhouette(
    renderer: WebGLRenderer,
    casters: Object3D,
    from: Vector3,
    target: WebGLRenderTarget,
    floorToTarget: Matrix4,
  ): void {
    const { camera } = this;
    aimAtCasters(camera, this.sphere, from);
    floorToTarget.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(this.matrix);
    renderer.setClearColor(0, 0);
    drawInto(renderer, target, () => renderer.render(casters, camera));
  }

  private passOf(shader: string): FullScreenQuad {
    return new FullScreenQuad(
      new ShaderMaterial({
        vertexShader: 'out vec2 place; void main() { place = uv; gl_Position = vec4(position, 1.0); }',
        fragmentShader: common + shader,
        uniforms: this.uniforms,
        blending: NoBlending,
      }),
    );
  }
}

function drawInto(renderer: WebGLRenderer, target: WebGLRenderTarget, draw: () => void): void {
  const before = renderer.getRenderTarget();
  renderer.setRenderTarget(target);
  draw();
  renderer.setRenderTarget(before);
}
