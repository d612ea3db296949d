import { Group, type Matrix4, type Scene, type WebGLRenderer } from 'three';
import type { Settings } from '../../core/recipe/settings.ts';
import type { Look } from '../../runtime/ship/look.ts';
import type { Cube } from '../../runtime/textures.ts';
import { Environment } from './environment.ts';
import type { SceneObject } from './scene-object.ts';
import { GreyBehindGlass, Skybox } from './skybox.ts';

/** What is all round the model: as it is seen, as glass refracts it, and as it lights PBR materials. */
export class Sky extends Group {
  /** Without them, it is plain grey. */
  faces?: Cube;
  private readonly box: Skybox;
  private readonly grey: GreyBehindGlass;
  private readonly environment: Environment;

  constructor(
    renderer: WebGLRenderer,
    private readonly look: Look,
    unproject: Matrix4,
  ) {
    super();
    [this.box, this.grey] = [new Skybox(look, unproject), new GreyBehindGlass(look)];
    this.environment = new Environment(renderer);
    this.add(this.box, this.grey);
  }

  /** Before each frame. */
  update(world: Scene, drawn: SceneObject[], settings: Settings, isSeen: boolean): void {
    this.box.material.uniforms.sky.value = this.faces;
    this.box.visible = isSeen && this.faces !== undefined;
    this.grey.visible = isSeen && !this.faces && drawn.some(({ refracts }) => refracts);
    if (this.look.isLit && drawn.some(({ needsEnvironment }) => needsEnvironment))
      this.environment.light(world, this.faces, settings);
  }
}
