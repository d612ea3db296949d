import { DoubleSide, FrontSide, Group, ShaderMaterial, type Material, type WebGLRenderer } from 'three';
import { sourceOf, type Content } from '../../core/content.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import type { Painted } from '../../core/protocol.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { ModelView } from '../../runtime/model-view.ts';
import type { KeptPrograms } from '../../runtime/materials/kept-programs.ts';
import place from '../../runtime/ship/shaders/place.glsl?raw';
import { Textures, transformOf, type Blobs } from '../../runtime/textures.ts';
import { momentOf } from './scene-reach.ts';
import fragmentShader from './shaders/reach.frag.glsl?raw';
import vertex from './shaders/mark.vert.glsl?raw';

const STRIPE_PIXELS = 9;

export type FetchedReach = Painted & { blobs: Blobs };

/** Stripes over all that one region takes. */
export class ReachMarks {
  reach?: FetchedReach;
  private readonly group = new Group();
  private readonly textures: Textures;
  private built?: { reach?: FetchedReach; view?: ModelView };
  /** A region that splits a material comes with triangles of its own. */
  private own?: ModelView;
  private materials: Material[] = [];

  constructor(
    renderer: WebGLRenderer,
    private readonly programs: KeptPrograms,
  ) {
    this.textures = new Textures(renderer);
  }

  /** Before each frame. */
  follow(view: ModelView | undefined, content: Content, settings: Settings, isShown: boolean): void {
    const { reach, built } = this;
    if (reach !== built?.reach || view !== built?.view) this.build(view, content);
    this.group.visible = isShown;
    if (view && reach && this.own && isShown) {
      this.own.showOnly(({ node, material }) => view.isShown({ node, material: reach.sources[material] }));
      this.own.pose(...momentOf(this.own, settings));
    }
  }

  private build(view: ModelView | undefined, content: Content): void {
    const { reach, textures, group } = this;
    this.programs.retire(this.materials.splice(0));
    const bytes = reach?.blobs.get(reach.geometry ?? '');
    this.own?.disposeGeometry();
    [this.built, this.own] = [{ reach, view }, bytes && new ModelView(viewBin(bytes))];
    view?.add(group.clear());
    const drawn = this.own ?? view;
    for (const { mesh, material, drawing } of (reach && drawn?.copyTriangles()) ?? []) {
      const coat = reach?.coats.at(this.own ? material : sourceOf(content, material));
      if (!reach || !drawn || !coat) continue;
      const stripes = new ShaderMaterial({
        vertexShader: [place, vertex].join('\n'),
        fragmentShader,
        // Lifted above a baked map.
        defines: { INSTANCED: drawing.isInstanced, MARK_UV: 'uv_reach', LIFT: 0.3 },
        uniforms: {
          map: { value: textures.image(coat.mask, { ...coat.layout, isColour: false }, reach.blobs) },
          uvTransform: { value: transformOf(coat.layout) },
          stripePixels: { value: STRIPE_PIXELS * devicePixelRatio },
        },
        side: drawn.model.materials[material].twoSided ? DoubleSide : FrontSide,
        transparent: true,
        forceSinglePass: true,
        depthWrite: false,
      });
      this.programs.watch(stripes);
      this.materials.push(stripes);
      mesh.geometry.setAttribute('uv_reach', drawn.vertices.uvsOf(coat.layout.uv));
      // After glass and a baked map.
      group.add(Object.assign(mesh, { material: [stripes], renderOrder: 3 }));
    }
    textures.sweep();
  }
}
