import { Group, Scene, WebGLRenderer, type Material } from 'three';
import { durationOf, findClip, type Clip } from '../../core/model/clip.ts';
import type { Part } from '../../core/model/model.ts';
import type { SceneMaterial } from '../../core/protocol.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings/settings.ts';
import { CameraRig, type Tile } from './camera-rig.ts';
import { geometryKeyOf, materialsOf, type FetchedContent } from './content.ts';
import { Grid } from './grid.ts';
import { Inspection, JunctionMarks } from './inspection.ts';
import { Look } from './look.ts';
import { ModelView } from './model-view.ts';
import { createShipMaterial } from './ship-material.ts';
import { Skybox } from './skybox.ts';
import { Textures } from './textures.ts';

const GREY = 0x404040;

export interface Drawing {
  tile?: Tile;
  /** What stands behind the model: the sky with the floor grid, the sky alone, or nothing. */
  backdrop?: 'all' | 'sky' | 'none';
}

/** Draws a workspace's model. It has no loop of its own: the window and `drydock render` each say when. */
export class Viewport {
  readonly renderer: WebGLRenderer;
  readonly textures: Textures;
  readonly look = new Look();
  readonly modelRig = new CameraRig();
  readonly layoutRig = Object.assign(new CameraRig(), { isOrthographic: true, isFlat: true });
  settings = DEFAULT_SETTINGS;
  content: FetchedContent = { blobs: new Map() };
  view?: ModelView;
  /** What the model wears now. */
  materials: SceneMaterial[] = [];
  private readonly world = new Scene();
  /** Brings the model to a radius of 1 about the origin, so that no size or place strains the camera. */
  private readonly dock = new Group();
  private readonly skybox = new Skybox(this.look, this.modelRig.skyUnproject);
  private readonly grid = new Grid();
  private readonly junctions = new JunctionMarks();
  private inspection?: Inspection;
  /** Disposed only after the next frame, or a program would be freed with its last material and compiled again. */
  private worn: Material[] = [];
  private laidOut?: string;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, stencil: true, preserveDrawingBuffer: true });
    this.textures = new Textures(this.renderer);
    this.world.add(this.dock.add(this.grid, this.junctions), this.skybox);
  }

  get rig(): CameraRig {
    return this.settings.view === 'layout' ? this.layoutRig : this.modelRig;
  }

  get clip(): Clip | undefined {
    return findClip(this.view?.model.clips ?? [], this.settings.clip);
  }

  /** In device pixels. A picture that is drawn in tiles has an aspect of its own. */
  resize(width: number, height: number, aspect = width / height): void {
    this.renderer.setSize(width, height, false);
    for (const rig of [this.modelRig, this.layoutRig]) rig.setAspect(aspect);
  }

  configure(settings: Settings): void {
    const before = outfitOf(this.settings);
    this.settings = settings;
    this.look.configure(settings);
    this.modelRig.isOrthographic = settings.ortho;
    if (outfitOf(settings) !== before) this.dress();
  }

  /** Another model is framed. A reload leaves the dock and the camera alone, so the model changes in place. */
  place(content: FetchedContent): void {
    const isAnother = content.scene?.id !== this.content.scene?.id;
    const key = geometryKeyOf(content) ?? '';
    const bytes = content.blobs.get(key);
    this.content = content;
    const isNew = bytes !== undefined && this.view?.key !== key;
    if (isNew) {
      this.view?.removeFromParent().disposeGeometry();
      this.worn.push(...(this.view?.materials ?? []));
      this.dock.add((this.view = new ModelView(key, bytes)));
      this.inspection = new Inspection(this.view);
    }
    this.junctions.setPositions(content.blobs.get(content.junctions?.key ?? ''));
    this.dress();
    if (!this.view || !(isNew || isAnother)) return;

    this.view.showOnly(() => true);
    const { sphere, floor } = this.view.reachOf(this.clip);
    this.grid.layUnder(sphere, floor);
    if (!isAnother) return;
    this.dock.scale.setScalar(1 / sphere.radius);
    this.dock.position.copy(sphere.center).multiplyScalar(-1 / sphere.radius);
    this.dock.updateMatrix();
    this.modelRig.subject = sphere.applyMatrix4(this.dock.matrix);
    this.modelRig.lookFrom(this.settings.camera, false);
  }

  showOnly(isShown: (part: Part) => boolean): void {
    this.view?.showOnly(isShown);
  }

  /** Takes in what is on show now: fewer parts, another clip, or a model that has grown. */
  measureSubject(): void {
    if (this.view) this.modelRig.subject = this.view.reachOf(this.clip).sphere.applyMatrix4(this.dock.matrix);
  }

  draw({ tile, backdrop = 'all' }: Drawing = {}): void {
    const { settings, view, inspection, clip, rig } = this;
    const duration = clip ? durationOf(clip) : 0;
    view?.pose(clip, settings.time > duration && duration > 0 ? settings.time % duration : settings.time);
    if (view) this.modelRig.contents = view.sphere.clone().applyMatrix4(this.dock.matrix);
    inspection?.showWireframe(settings.view === 'wireframe');
    this.junctions.visible = settings.markJunctions;
    this.skybox.visible = backdrop !== 'none' && this.skybox.faces !== undefined;
    this.grid.visible = backdrop === 'all' && settings.grid && view !== undefined && !this.skybox.visible;

    const layout = rig === this.layoutRig && this.layOut();
    this.renderer.setClearColor(GREY, backdrop === 'none' ? 0 : 1);
    this.renderer.render(layout || this.world, rig.camera(tile));
    for (const material of this.worn.splice(0)) material.dispose();
  }

  private dress(): void {
    const { content, settings, textures, look } = this;
    const sources = { look, textures, blobs: content.blobs, showsBackFaces: settings.view === 'backfaces' };
    this.materials = materialsOf(content, settings.view === 'optimized');
    const before = this.view?.dress(this.materials, settings.uvSet, (material, number) =>
      createShipMaterial(material, number, sources),
    );
    this.worn.push(...(before ?? []));
    this.skybox.setFaces(content.skybox && textures.cube(content.skybox, content.blobs));
    textures.sweep();
  }

  private layOut(): Group | undefined {
    const { inspection, layoutRig, settings } = this;
    const subject = `${this.content.scene?.id} ${settings.uvSet}`;
    if (!inspection || (this.laidOut === subject && inspection.layout.children.length > 0)) return inspection?.layout;
    layoutRig.subject = layoutRig.contents = inspection.layOut(settings.uvSet);
    if (this.laidOut !== subject) layoutRig.lookFrom('front', false);
    this.laidOut = subject;
    return inspection.layout;
  }
}

/** The settings that the materials are made from, as opposed to those that they only read. */
function outfitOf({ view, uvSet }: Settings): string {
  return `${view === 'optimized'} ${view === 'backfaces'} ${uvSet}`;
}
