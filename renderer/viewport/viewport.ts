import { Group, Scene, WebGLRenderer } from 'three';
import { mapsOf } from '../../core/model/material.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings/settings.ts';
import { fetchBlob, forgetBlobsBut } from '../link/blobs.ts';
import { CameraRig } from './camera-rig.ts';
import { Grid } from './grid.ts';
import { Look } from './look.ts';
import { ModelView } from './model-view.ts';
import { createShipMaterial, withOcclusion } from './ship-material.ts';
import { Skybox } from './skybox.ts';
import { Textures, type Blobs } from './textures.ts';

const GREY = 0x404040;

export type Content = Pick<WorkspaceState, 'revision' | 'scene' | 'skybox' | 'occlusion'>;

/** When the bytes had arrived and when the GPU had been given them, by `Date.now()`. */
export interface ShowTimes {
  fetchedAt: number;
  drawnAt: number;
}

/** Draws a workspace's model. It has no loop of its own: the window and `drydock render` each say when. */
export class Viewport {
  readonly rig = new CameraRig();
  private readonly renderer: WebGLRenderer;
  private readonly textures: Textures;
  private readonly look = new Look();
  private readonly world = new Scene();
  /** Brings the model to a radius of 1 about the origin, so that no size or place strains the camera. */
  private readonly dock = new Group();
  private readonly skybox = new Skybox();
  private readonly grid = new Grid();
  private settings = DEFAULT_SETTINGS;
  private model?: ModelView;
  private sceneId?: number;
  private newest?: Content;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, preserveDrawingBuffer: true });
    this.textures = new Textures(this.renderer);
    this.world.add(this.dock.add(this.grid), this.skybox);
  }

  /** False when the GPU could not make a picture as large as was asked. */
  get hasFullSize(): boolean {
    const { drawingBufferWidth, drawingBufferHeight, canvas } = this.renderer.getContext();
    return drawingBufferWidth === canvas.width && drawingBufferHeight === canvas.height;
  }

  /** In device pixels. */
  resize(width: number, height: number): void {
    this.renderer.setSize(width, height, false);
    this.rig.setAspect(width / height);
    this.skybox.setAspect(width / height);
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.look.set(settings);
    this.rig.isOrthographic = settings.ortho;
  }

  /** Fetches what is new and draws it. Resolves to nothing when newer content has overtaken it. */
  async show(content: Content): Promise<ShowTimes | undefined> {
    this.newest = content;
    const keys = blobKeysOf(content);
    const blobs = new Map(await Promise.all([...keys].map(async (key) => [key, await fetchBlob(key)] as const)));
    if (this.newest !== content) return undefined;
    const fetchedAt = Date.now();

    const [oldModel, oldMaterials] = [this.model, this.model?.materials ?? []];
    this.placeModel(content, blobs);
    this.skybox.setFaces(content.skybox && this.textures.cube(content.skybox, blobs));
    this.textures.sweep();
    if (oldModel !== this.model) oldModel?.removeFromParent().disposeGeometry();
    this.draw();
    // Only now, or the program would be freed with its last material and compiled again.
    for (const material of oldMaterials) material.dispose();
    forgetBlobsBut(keys);
    this.renderer.domElement.dataset.revision = String(content.revision);
    return { fetchedAt, drawnAt: Date.now() };
  }

  draw(): void {
    this.grid.visible = this.settings.grid && this.model !== undefined && !this.skybox.visible;
    this.renderer.setClearColor(GREY);
    this.renderer.render(this.world, this.rig.camera());
  }

  private placeModel({ scene, occlusion }: Content, blobs: Blobs): void {
    const key = occlusion?.geometry ?? scene?.geometry ?? '';
    const bytes = blobs.get(key);
    if (!scene || !bytes) return;
    const model = this.model?.key === key ? this.model : new ModelView(key, bytes, scene.summary.bounds);
    const sources = { look: this.look, textures: this.textures, blobs };
    model.dress(withOcclusion(scene.materials, occlusion), (material) => createShipMaterial(material, sources));
    this.dock.add((this.model = model));
    this.grid.layUnder(model.sphere, model.bounds.min[1]);

    // A reload leaves the dock and the camera alone, so the model changes in place.
    const isAnother = scene.id !== this.sceneId;
    this.sceneId = scene.id;
    if (isAnother) {
      this.dock.scale.setScalar(1 / model.sphere.radius);
      this.dock.position.copy(model.sphere.center).multiplyScalar(-1 / model.sphere.radius);
      this.dock.updateMatrix();
    }
    this.rig.subject = model.sphere.clone().applyMatrix4(this.dock.matrix);
    if (isAnother) {
      this.rig.lookFrom(this.settings.camera, false);
      this.rig.controls.update(0);
    }
  }
}

function blobKeysOf({ scene, skybox = [], occlusion }: Content): Set<string> {
  const maps = withOcclusion(scene?.materials ?? [], occlusion).flatMap(mapsOf);
  const images = [...maps.map(([, map]) => map.image), ...skybox].flatMap((image) => image?.key ?? []);
  return new Set(scene ? [occlusion?.geometry ?? scene.geometry, ...images] : images);
}
