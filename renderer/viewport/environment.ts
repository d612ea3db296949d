import {
  BackSide,
  BoxGeometry,
  MathUtils,
  Mesh,
  PMREMGenerator,
  Scene,
  ShaderMaterial,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { typedToLinear } from '../../core/model/colour.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { createStudio } from './studio.ts';

/** The light that PBR materials get from all round. It is made when one is first drawn, and kept until the sky changes. */
export class Environment {
  private source?: Texture | string;
  private made?: Texture | WebGLRenderTarget;

  constructor(private readonly renderer: WebGLRenderer) {
    renderer.domElement.addEventListener('webglcontextrestored', () => (this.source = undefined));
  }

  light(world: Scene, sky: Texture | undefined, { ambientColor, skyRotation }: Settings): void {
    world.environmentRotation.y = MathUtils.degToRad(skyRotation);
    const source = sky ?? ambientColor.join();
    if (source === this.source) return;
    this.source = source;
    this.made?.dispose();
    if (sky) world.environment = (this.made = this.prefilter(sky)).texture;
    else world.environment = this.made = createStudio(typedToLinear(ambientColor));
  }

  /** By way of a scene, since a cube would be prefiltered at its own size, however large. */
  private prefilter(sky: Texture): WebGLRenderTarget {
    const material = new ShaderMaterial({
      vertexShader:
        'out vec3 way; void main() { way = position; gl_Position = projectionMatrix * modelViewMatrix * vec4(way, 1.0); }',
      fragmentShader: 'uniform samplerCube sky; in vec3 way; void main() { gl_FragColor = texture(sky, way); }',
      uniforms: { sky: { value: sky } },
      side: BackSide,
    });
    const [box, generator] = [new BoxGeometry(), new PMREMGenerator(this.renderer)];
    const target = generator.fromScene(new Scene().add(new Mesh(box, material)));
    for (const used of [box, material, generator]) used.dispose();
    return target;
  }
}
