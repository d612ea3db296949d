import { Group, LinearSRGBColorSpace, Matrix4, Scene, Sphere, WebGLRenderer } from 'three';
import { drawablesOf } from '../../core/content.ts';
import { evaluate } from '../../core/effects/values.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import type { Clip } from '../../core/model/clip.ts';
import { NONE } from '../../core/model/distinct-names.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/recipe/settings.ts';
import { haveSameItems } from '../../core/same-items.ts';
import { surroundingsOf, type EffectInputs } from '../../runtime/effects/effect-material.ts';
import { SceneObject } from './scene-object.ts';
import { momentOf, outlineOf, reachOfScene, type SceneReach } from './scene-reach.ts';
import { BakeMarks } from './bake-marks.ts';
import { CameraRig, type Tile } from './camera-rig.ts';
import type { FetchedContent } from './content.ts';
import { effectInputsFor, positionOf } from './effect-inputs.ts';
import { FileCamera } from './file-camera.ts';
import { FileLights } from './file-lights.ts';
import { Grid } from './grid.ts';
import { JunctionMarks } from './inspection.ts';
import { LayoutRig } from './layout-rig.ts';
import { NodePlaces } from './node-places.ts';
import { ReachMarks } from './reach-marks.ts';
import { Look } from '../../runtime/ship/look.ts';
import type { Visibility } from '../../runtime/batches/batch.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import { KeptPrograms } from '../../runtime/materials/kept-programs.ts';
import { hasWireframe, materialSettingsOf, placesOf } from './setting-keys.ts';
import { Sky } from './sky.ts';
import { GREY } from './skybox.ts';
import { StandIns } from './stand-ins.ts';
import { Shadows } from './shadows.ts';
import { Textures } from '../../runtime/textures.ts';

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
  readonly layoutRig = new LayoutRig();
  settings = DEFAULT_SETTINGS;
  /** Framing in perspective takes in the whole clip, and not just the pose on show. */
  fitsClip = false;
  content: FetchedContent = { blobs: new Map() };
  /** The open model comes first. One that could not be read leaves a gap. */
  objects: (SceneObject | undefined)[] = [];
  private readonly world = new Scene();
  /** Brings the scene to a radius of 1 about the origin, so that no size or place strains the camera. */
  private readonly unitSpace = new Group();
  private readonly sky: Sky;
  private readonly grid = new Grid();
  private readonly shadows: Shadows;
  private readonly fileCamera = new FileCamera(this.modelRig);
  private readonly fileLights = new FileLights(this.look);
  private readonly programs = new KeptPrograms();
  readonly standIns = new StandIns(this.programs);
  private readonly bakeMarks = new BakeMarks();
  readonly reachMarks: ReachMarks;
  readonly junctions = new JunctionMarks();
  /** What the file's lights overrule of the settings. */
  private sun: Partial<Settings> = {};

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, stencil: true, preserveDrawingBuffer: true });
    // The shaders write sRGB themselves. So three.js converts nothing, and one program serves the canvas and a target.
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.textures = new Textures(this.renderer);
    this.reachMarks = new ReachMarks(this.renderer, this.programs);
    this.sky = new Sky(this.renderer, this.look, this.modelRig.skyUnproject);
    canvas.addEventListener('webglcontextrestored', () => this.programs.forget());
    this.shadows = new Shadows(this.renderer, this.unitSpace, this.look);
    this.world.add(this.unitSpace.add(this.grid, this.standIns), this.sky, this.shadows, this.fileLights);
  }

  /** Of the open model. */
  get view(): ModelView | undefined {
    return this.objects.at(0)?.view;
  }

  /** The objects that are drawn. The first is the open model, or what stands in for it. */
  get drawn(): SceneObject[] {
    const standIn = this.view && this.standIns.chosenBy(this.settings);
    return standIn ? this.present.with(0, standIn) : this.present;
  }

  get rig(): CameraRig {
    return this.settings.view === 'layout' ? this.layoutRig : this.modelRig;
  }

  get clip(): Clip | undefined {
    return this.view && momentOf(this.view, this.settings)[0];
  }

  /** In device pixels. A picture that is drawn in tiles has an aspect of its own. */
  resize(width: number, height: number, aspect = width / height): void {
    const canvas = this.renderer.domElement;
    // Even the same size would be allocated anew.
    if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false);
    for (const rig of [this.modelRig, this.layoutRig]) rig.setAspect(aspect);
  }

  configure(settings: Settings): void {
    const before = this.settings;
    this.settings = settings;
    this.relight();
    this.modelRig.setOrthographic(settings.ortho);
    if (materialSettingsOf(settings) !== materialSettingsOf(before)) this.buildMaterials();
    if (placesOf(settings) !== placesOf(before)) this.arrange();
    if (settings.fileCamera !== before.fileCamera) this.lookThrough();
  }

  /** One of the file's cameras, until the view is moved. */
  lookThrough(choice = this.settings.fileCamera): void {
    this.fileCamera.enter(choice, this.nodePlaces());
  }

  /** Another model, or one more, is framed. A reload leaves the camera alone, so the model changes in place. */
  place(content: FetchedContent): void {
    const isAnother = content.model?.id !== this.content.model?.id;
    const before = this.objects;
    this.content = content;
    this.objects = drawablesOf(content).map(({ geometry = '', effect }, at) => {
      const [old, bytes] = [isAnother ? undefined : before.at(at), content.blobs.get(geometry)];
      const object =
        old?.key === geometry ? old : bytes && new SceneObject(geometry, viewBin(bytes), this.programs, old);
      object?.offerEffect(effect, content.blobs, this.renderer);
      object?.expandIfNeeded(at === 0 && content.junctions !== undefined);
      return object;
    });
    for (const object of before) if (object && !this.objects.includes(object)) object.retire();
    for (const object of this.present) this.unitSpace.add(object);
    this.objects.at(0)?.add(this.junctions);
    this.standIns.take(content, this.view?.model);
    this.relight();
    this.buildMaterials();
    if (this.view) this.showOnly(this.view.isShown);
    if (haveSameItems(this.objects, before)) return;

    const reach = this.arrange();
    const { sphere } = reach;
    if (!this.view) this.modelRig.outline = [];
    if (!this.view || (!isAnother && this.objects.length <= before.length)) return;
    this.unitSpace.scale.setScalar(1 / sphere.radius);
    this.unitSpace.position.copy(sphere.center).multiplyScalar(-1 / sphere.radius);
    this.unitSpace.updateMatrix();
    this.measureSubject(reach);
    const { orbit, camera, fileCamera, startsAtOrbit } = this.settings;
    if (isAnother) this.modelRig.lookFrom(startsAtOrbit && orbit !== 'none' ? orbit : camera, false);
    else this.modelRig.frame(false);
    if (isAnother) this.lookThrough(startsAtOrbit ? fileCamera : NONE);
  }

  /** Of the open model. */
  showOnly(isShown: Visibility): void {
    const { view, content } = this;
    if (!view) return;
    view.showOnly(isShown);
    this.standIns.showOnly(view);
    this.junctions.select(view, content.blobs.get(content.junctions?.key ?? ''));
  }

  /** In model units. */
  radiusOf(index: number): number {
    return this.objects.at(index)?.view.vertices.rest.sphere.radius ?? 1;
  }

  /** Takes in what is on show now: fewer parts, another clip, or a model that has grown. */
  measureSubject({ sphere, clouds } = this.reach()): void {
    if (!this.view) return;
    this.modelRig.subject = sphere.clone().applyMatrix4(this.unitSpace.matrix);
    this.modelRig.outline = outlineOf(this.present, this.settings, {
      clouds,
      toWorld: this.unitSpace.matrix,
      wholeClip: this.fitsClip,
    });
  }

  /** The values that an object's effect has under these settings. */
  valuesOf(index: number, settings: Settings, time = this.settings.time): Map<string, number[]> | undefined {
    const object = this.objects.at(index);
    if (!object?.effect) return undefined;
    const inputs = this.inputsFor(object, index, { ...settings, time });
    const surroundings = surroundingsOf(this.renderer, this.modelRig.camera(), object, inputs);
    return evaluate(object.effect.definition, surroundings, inputs.values);
  }

  draw({ tile, backdrop = 'all' }: Drawing = {}): void {
    const { settings, renderer, rig, drawn } = this;
    const contents = new Sphere();
    if (this.view) this.standIns.arrange(this.present[0], drawn[0]);
    this.bakeMarks.show({ map: !this.look.isProbed, misses: backdrop === 'all' && settings.marksMisses });
    this.reachMarks.follow(this.view, this.content, settings, backdrop === 'all');
    this.shadows.measure(drawn, settings, () => reachOfScene(drawn, settings));
    for (const { view, position } of drawn) {
      view.pose(...momentOf(view, settings));
      contents.union(view.vertices.sphere.clone().translate(position));
    }
    if (this.view) this.modelRig.contents = contents.applyMatrix4(this.unitSpace.matrix);
    this.shadows.update({ ...settings, ...this.sun }, contents, backdrop === 'none' ? tile : undefined);
    this.junctions.visible = settings.markJunctions;
    this.sky.update(this.world, drawn, settings, backdrop !== 'none');
    this.grid.visible = backdrop === 'all' && settings.grid && this.view !== undefined && !this.sky.faces;

    const layout = rig === this.layoutRig && this.layOut();
    const places = this.nodePlaces();
    if (places) this.fileLights.follow(places, settings.fileLightGain);
    const camera = rig === this.modelRig ? this.fileCamera.camera(places, tile) : rig.camera(tile);
    const effects = [...this.objects, ...this.standIns.objects].flatMap((object, index) => {
      object?.inspection.showWireframe(hasWireframe(settings));
      object?.view.chooseMaterials(this.look.isLit);
      object?.view.sortFor(camera);
      object?.showEffect(settings.view === 'final');
      if (!object?.visible || !object.effectView?.visible) return [];
      Object.assign(object.effectView.inputs, this.inputsFor(object, index, settings));
      return object.effectView;
    });
    for (const effect of effects) if (!effect.isPostProcess) effect.drawApart(renderer, camera);
    renderer.setClearColor(GREY, backdrop === 'none' ? 0 : 1);
    renderer.render(layout || this.world, camera);
    for (const effect of effects) if (effect.isPostProcess) effect.drawApart(renderer, camera);
    this.programs.sweep();
  }

  private get present(): SceneObject[] {
    return this.objects.filter((object) => object !== undefined);
  }

  private inputsFor({ guesser, view }: SceneObject, index: number, settings: Settings): EffectInputs {
    const framing = { space: this.unitSpace.matrix, framedRadii: this.modelRig.framedRadii };
    return guesser.fill(effectInputsFor(index, view.vertices.rest.sphere, settings, framing));
  }

  /** The sun gives way to the file's own lights. */
  private relight(): void {
    const { settings, view, fileLights } = this;
    fileLights.take(settings.fileLights ? view : undefined);
    this.sun = fileLights.sunOf(this.nodePlaces(), settings.fileLightGain);
    for (const part of [this.look, this.shadows]) part.configure({ ...settings, ...this.sun });
  }

  /** Of the open model. */
  private nodePlaces(): NodePlaces | undefined {
    const object = this.objects.at(0);
    const toWorld = object && new Matrix4().makeTranslation(object.position).premultiply(this.unitSpace.matrix);
    return toWorld && new NodePlaces(object.view.model, toWorld, ...momentOf(object.view, this.settings));
  }

  /** Puts each object in its place, and the grid under them all. Returns what there is to frame. */
  private arrange(): SceneReach {
    this.objects.forEach((object, at) => object?.position.copy(positionOf(at, this.settings)));
    const reach = this.reach();
    const { sphere, floor } = reach;
    if (this.view) this.grid.layUnder(sphere, floor, this.view.model.origin);
    return reach;
  }

  private reach(): SceneReach {
    return reachOfScene(this.present, this.settings);
  }

  private buildMaterials(): void {
    const { renderer, content, settings, textures, look, programs } = this;
    const { blobs, skybox } = content;
    const sources = { renderer, look, textures, programs, settings, blobs, skybox };
    textures.anisotropy = settings.anisotropicFiltering;
    for (const [at, { materials }] of drawablesOf(content).entries())
      this.objects.at(at)?.buildMaterials(materials, settings.tuning.at(at) ?? {}, at === 0, sources);
    this.standIns.buildMaterials(content, sources);
    this.bakeMarks.build(this.view, content, sources);
    this.shadows.buildMaterials([...this.present, ...this.standIns.objects], sources);
    this.sky.faces = skybox && textures.cube(skybox, blobs, true);
    textures.sweep();
  }

  private layOut(): Group | undefined {
    const inspection = this.objects.at(0)?.inspection;
    inspection?.layout.add(this.bakeMarks.flat);
    return inspection && this.layoutRig.layOut(inspection, this.content.model?.id, this.settings.uvSet);
  }
}
