import { BasicShadowMap, Group, Sphere, Vector3, type Object3D, type WebGLRenderer } from 'three';
import { canMove } from '../../core/animation/pose-mesh.ts';
import { findClip } from '../../core/model/clip.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { haveSameItems } from '../../core/same-items.ts';
import { liveUniform } from '../../runtime/materials/livery.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import type { CasterPass } from '../../runtime/shadows/caster-material.ts';
import { isLit, type Look } from '../../runtime/ship/look.ts';
import type { MaterialSources } from '../../runtime/ship/ship-material.ts';
import type { Tile } from './camera-rig.ts';
import { Casters } from './casters.ts';
import { Ground, type Extent } from './ground.ts';
import type { SceneObject } from './scene-object.ts';
import { Sun } from './sun.ts';

/** Around the scene, as a share of its radius: for the blur, and for a clip between the moments that were measured. */
const [MARGIN, MARGIN_OF_CLIP] = [1.02, 1.25];
/** A shadow map holds no shades, so what stops less of the light than this casts only on the ground. */
const LEAST_OPACITY = { sun: 0.5, ground: 0.02 };

/** The sun and the ground. It redraws their shadows only when something that those depend on has changed. */
export class Shadows extends Group {
  private readonly sun = new Sun();
  private ground?: Ground;
  private casters = new Map<ModelView, Casters>();
  private readonly pass: CasterPass = {
    floorHeight: { value: 0 },
    sceneHeight: { value: 1 },
    leastOpacity: { value: 0 },
    isOverhead: { value: true },
    bandHeights: { value: [1, 1, 1, 1] },
  };
  /** By each piece of work: what it was last done for. */
  private readonly done = new Map<string, unknown[]>();
  private reach: Extent = { sphere: new Sphere(new Vector3(), 1), floor: 0 };
  /** Of the sphere that the shadows cover. */
  private heldRadius?: number;

  /** `space` holds the objects. */
  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly space: Object3D,
    look: Look,
  ) {
    super();
    // The filter needs the depths themselves, and not the GPU's comparison with them.
    Object.assign(renderer.shadowMap, { enabled: true, type: BasicShadowMap });
    renderer.domElement.addEventListener('webglcontextrestored', () => this.done.clear());
    const { shadow } = this.sun;
    look.set({ worldToShadow: shadow.matrix });
    // three.js makes the map during the frame that first reads it.
    look.uniforms.shadowDepths = liveUniform(() => shadow.map?.depthTexture);
    this.add(this.sun);
  }

  configure(settings: Settings): void {
    const { sun } = this;
    sun.configure(settings);
    sun.castShadow = settings.shadows && isLit(settings);
    if (settings.shadows) return;
    sun.shadow.dispose();
    sun.shadow.map = null;
    this.done.delete('sun');
  }

  /** After the objects have built theirs. */
  buildMaterials(objects: SceneObject[], sources: MaterialSources): void {
    const { settings } = sources;
    const before = this.casters;
    this.casters = new Map();
    for (const { view, materials } of settings.shadows || settings.groundShadow ? objects : []) {
      const casters = before.get(view) ?? new Casters(view);
      this.casters.set(view, casters);
      casters.buildMaterials(materials, sources, this.pass);
    }
    // What was done names the views, and would keep them in memory.
    if (this.casters.size === 0) this.done.clear();
    for (const [view, casters] of before) if (!this.casters.has(view)) sources.programs.retire(casters.retire());
  }

  /** Call this before the objects are posed, since finding their reach poses them too. */
  measure(objects: SceneObject[], settings: Settings, reachOfAll: () => Extent): void {
    if (this.casters.size === 0) return;
    const places = objects.flatMap(({ view, position }) => [view, ...position]);
    const inputs = [...places, settings.clip, ...this.space.matrix.elements];
    // Each save brings a new choice of parts, which mostly shows the same. Only then is each part asked about.
    if (!this.isStale('choice', [...inputs, ...objects.map(({ view }) => view.isShown)])) return;
    if (!this.isStale('reach', [...inputs, ...objects.map(({ view }) => view.shownKey)])) return;
    const { sphere, floor } = reachOfAll();
    const { matrix } = this.space;
    this.heldRadius = undefined;
    this.reach = { sphere: sphere.applyMatrix4(matrix), floor: new Vector3(0, floor, 0).applyMatrix4(matrix).y };
  }

  /**
   * Before each frame. `posed` holds the objects as they are now, in the world. `cutOut` is a tile of a transparent
   * picture, whose border would show as a line through the ground's shadow wherever it is pasted.
   */
  update(settings: Settings, posed: Sphere, cutOut?: Tile): void {
    const { sun, renderer, space, pass, reach } = this;
    const hasGround = settings.groundShadow && isLit(settings) && this.casters.size > 0;
    if (hasGround && !this.ground) this.add((this.ground = new Ground(pass)));
    if (this.ground) this.ground.visible = hasGround;
    if (!hasGround && !sun.castShadow) return;

    const moves = [...this.casters.keys()].some(
      ({ model }) => canMove(model) && findClip(model.clips ?? [], settings.clip),
    );
    const { center, radius } = reach.sphere;
    // It grows seldom and never shrinks, so that the texels stay where they are while a clip plays.
    const needed = moves ? posed.center.distanceTo(center) + posed.radius : 0;
    this.heldRadius ??= radius * (moves ? MARGIN_OF_CLIP : MARGIN);
    if (needed > this.heldRadius) this.heldRadius = needed * MARGIN_OF_CLIP;
    const sphere = new Sphere(center, this.heldRadius);
    const scene = [reach, moves && settings.time, ...[...this.casters.values()].map(({ key }) => key)];

    if (this.ground?.visible) {
      pass.leastOpacity.value = LEAST_OPACITY.ground;
      this.ground.layUnder(sphere, reach, settings);
      this.ground.fadeWithin(cutOut);
      if (this.isStale('contact', scene)) this.ground.drawContact(renderer, space);
      if (this.isStale('cast', [...scene, ...sun.direction])) this.ground.drawCast(renderer, space, sun.direction);
    }
    pass.leastOpacity.value = LEAST_OPACITY.sun;
    if (sun.castShadow && this.isStale('sun', [...scene, ...sun.direction])) sun.shineOn(sphere);
  }

  private isStale(work: string, inputs: unknown[]): boolean {
    const before = this.done.get(work);
    this.done.set(work, inputs);
    return !haveSameItems(inputs, before);
  }
}
