import {
  BackSide,
  BoxGeometry,
  CubeCamera,
  HalfFloatType,
  LinearMipmapLinearFilter,
  MathUtils,
  Mesh,
  PMREMGenerator,
  ShaderMaterial,
  WebGLCubeRenderTarget,
  type Scene,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { typedToLinear } from '../../core/model/colour.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { Cube } from '../../runtime/textures.ts';
import { createStudio } from './studio.ts';

/** The sides of a prefiltered cube: the least and the most for a mirror, and that for the roughest surface. */
const [LEAST_SIDE, MOST_SIDE, ROUGHEST_SIDE] = [64, 256, 8];
const OF_LIGHT = { type: HalfFloatType, depthBuffer: false, generateMipmaps: false };

/** The light that PBR materials get from all round. It is made when one is first drawn, and kept until the sky changes. */
export class Environment {
  private source?: Texture | string;
  private made?: Texture | WebGLRenderTarget;

  constructor(private readonly renderer: WebGLRenderer) {
    renderer.domElement.addEventListener('webglcontextrestored', () => (this.source = undefined));
  }

  light(world: Scene, sky: Cube | undefined, { ambientColor, skyRotation }: Settings): void {
    world.environmentRotation.y = MathUtils.degToRad(skyRotation);
    const source = sky ?? ambientColor.join();
    if (source === this.source) return;
    this.source = source;
    this.made?.dispose();
    if (sky) world.environment = (this.made = this.prefilter(sky)).texture;
    else world.environment = this.made = createStudio(typedToLinear(ambientColor));
  }

  private prefilter(sky: Cube): WebGLRenderTarget {
    const material = new ShaderMaterial({
      vertexShader:
        'out vec3 way; void main() { way = position; gl_Position = projectionMatrix * modelViewMatrix * vec4(way, 1.0); }',
      fragmentShader: 'uniform samplerCube sky; in vec3 way; void main() { gl_FragColor = texture(sky, way); }',
      uniforms: { sky: { value: sky } },
      side: BackSide,
    });
    // By way of a copy, since three.js would mirror the sky itself, and work at its size, however large.
    const [box, copy] = [new BoxGeometry(), new WebGLCubeRenderTarget(MOST_SIDE, OF_LIGHT)];
    new CubeCamera(0.1, 2, copy).update(this.renderer, new Mesh(box, material));
    const generator = new PMREMGenerator(this.renderer);
    const target = generator.fromCubemap(copy.texture, targetFor(sky));
    for (const used of [box, material, copy, generator]) used.dispose();
    return target;
  }
}

/** No finer than the sky. The generator's own is at least 256 across, and that takes seconds without a GPU. */
function targetFor(sky: Cube): WebGLCubeRenderTarget {
  const side = MathUtils.clamp(MathUtils.ceilPowerOfTwo(sky.images[0].width), LEAST_SIDE, MOST_SIDE);
  const target = new WebGLCubeRenderTarget(side, { ...OF_LIGHT, minFilter: LinearMipmapLinearFilter });
  const levels = Math.log2(side / ROUGHEST_SIDE) + 1;
  const mipmaps = Array.from({ length: levels }, (_, level) => ({ width: side >> level, height: side >> level }));
  Object.assign(target.texture, { mipmaps, isPMREMTexture: true });
  return target;
}
