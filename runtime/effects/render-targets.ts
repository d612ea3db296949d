import {
  Color,
  CustomBlending,
  DstColorFactor,
  FramebufferTexture,
  HalfFloatType,
  LinearFilter,
  Mesh,
  MeshBasicMaterial,
  NearestFilter,
  NoBlending,
  OrthographicCamera,
  UnsignedByteType,
  Vector2,
  WebGLRenderTarget,
  ZeroFactor,
  type Material,
  type Texture,
  type WebGLRenderer,
} from 'three';
import type { Effect, RenderTarget } from '../../core/effects/effect.ts';
import { WRAPPINGS } from '../textures.ts';
import { wrapOf } from './effect-textures.ts';
import { SCREEN } from './screen.ts';

const FACING_SCREEN = new OrthographicCamera(-1, 1, 1, -1, -1, 1);
/** For when blending is switched on. */
const MULTIPLY = { blendSrc: DstColorFactor, blendDst: ZeroFactor };

/** A pass draws into one and later passes read the other, so a pass may read the target that it writes. */
interface Pair extends RenderTarget {
  drawn: WebGLRenderTarget;
  read: WebGLRenderTarget;
}

/** An effect's render targets. The renderer must not clear by itself while they are in use. */
export class RenderTargets {
  /** By the parameters that read them. */
  readonly textures: Record<string, Texture> = {};
  private readonly pairs = new Map<string | undefined, Pair>();
  private readonly copier = new Mesh(
    SCREEN,
    new MeshBasicMaterial({ blending: NoBlending, ...MULTIPLY, depthTest: false, transparent: true }),
  );
  private readonly hasVDown: boolean;
  private scene?: FramebufferTexture;

  constructor({ targets, parameters, conventions }: Effect) {
    this.hasVDown = conventions.hasVDown;
    for (const target of targets) {
      const readers = parameters
        .filter((each) => each.kind === 'texture')
        .filter((each) => each.target === target.name);
      const type = target.isFloat ? HalfFloatType : UnsignedByteType;
      const drawn = new WebGLRenderTarget(1, 1, { type, stencilBuffer: true });
      const read = new WebGLRenderTarget(1, 1, { type, depthBuffer: false });
      this.pairs.set(target.name, { ...target, drawn, read });
      // A texture has one way of being sampled, so its first reader decides.
      for (const reader of readers.toReversed()) {
        [read.texture.wrapS, read.texture.wrapT] = wrapOf(reader).map((wrap) => WRAPPINGS[wrap]);
        read.texture.minFilter = read.texture.magFilter = reader.filter === 'nearest' ? NearestFilter : LinearFilter;
        this.textures[reader.name] = read.texture;
      }
    }
  }

  has(name: string | undefined): boolean {
    return this.pairs.has(name);
  }

  /** Starts a frame. With `isSceneDrawn`, those that hold the scene take what the picture shows now. */
  reset(renderer: WebGLRenderer, isSceneDrawn: boolean, aside: WebGLRenderTarget | null): void {
    const picture = aside ? new Vector2(aside.width, aside.height) : renderer.getDrawingBufferSize(new Vector2());
    const scene = isSceneDrawn ? this.grabScene(renderer, picture) : undefined;
    const [colour, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    renderer.setClearColor(0, 0);
    for (const { drawn, read, scale, size, holdsScene } of this.pairs.values()) {
      const [width, height] = (size ?? [scale * picture.x, scale * picture.y]).map((side) =>
        Math.min(Math.max(Math.ceil(side), 1), renderer.capabilities.maxTextureSize),
      );
      for (const target of [drawn, read]) {
        target.setSize(width, height);
        renderer.setRenderTarget(target);
        renderer.clear();
        if (scene && holdsScene) this.copy(renderer, scene, target === read);
      }
    }
    renderer.setClearColor(colour, alpha);
  }

  /** Replaces the scene with what `drawShape` draws on transparent black. With `keepsScene`, the two are multiplied. */
  cutOut(renderer: WebGLRenderer, drawShape: () => void, keepsScene: boolean): void {
    const { scene, copier } = this;
    const name = [...this.pairs.values()].find(({ holdsScene }) => holdsScene)?.name;
    if (!scene || name === undefined) return;
    const [colour, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    this.drawInto(renderer, name, null, () => {
      renderer.setClearColor(0, 0);
      renderer.clear();
      drawShape();
      if (!keepsScene) return;
      copier.material.blending = CustomBlending;
      this.copy(renderer, scene, false);
      copier.material.blending = NoBlending;
    });
    renderer.setClearColor(colour, alpha);
  }

  /** `draw` goes to the picture when no target has this name. */
  drawInto(
    renderer: WebGLRenderer,
    name: string | undefined,
    picture: WebGLRenderTarget | null,
    draw: () => void,
  ): void {
    const pair = this.pairs.get(name);
    renderer.setRenderTarget(pair?.drawn ?? picture);
    draw();
    if (!pair) return;
    renderer.setRenderTarget(pair.read);
    this.copy(renderer, pair.drawn.texture, true);
  }

  /** Returns its material, for the caller to dispose after the next frame. */
  retire(): Material {
    for (const { drawn, read } of this.pairs.values()) for (const target of [drawn, read]) target.dispose();
    this.scene?.dispose();
    return this.copier.material;
  }

  private grabScene(renderer: WebGLRenderer, { x: width, y: height }: Vector2): Texture {
    if (this.scene?.width !== width || this.scene.height !== height) {
      this.scene?.dispose();
      this.scene = new FramebufferTexture(width, height);
      this.scene.minFilter = this.scene.magFilter = LinearFilter;
    }
    renderer.copyFramebufferToTexture(this.scene);
    return this.scene;
  }

  /** A target is drawn bottom row first, so a dialect whose v runs down reads it turned over. */
  private copy(renderer: WebGLRenderer, texture: Texture, isForReading: boolean): void {
    this.copier.material.map = texture;
    this.copier.scale.y = isForReading && this.hasVDown ? -1 : 1;
    renderer.render(this.copier, FACING_SCREEN);
  }
}
