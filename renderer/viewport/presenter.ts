import { signal } from '@preact/signals';
import { Camera, Mesh, NoBlending, PlaneGeometry, ShaderMaterial, WebGLRenderTarget } from 'three';
import type { Settings } from '../../core/recipe/settings.ts';
import { sleep, untilDrawn } from './read-back.ts';
import type { Viewport } from './viewport.ts';

/** Without a GPU, a frame of more triangles than these takes about a sixth of a second, and half a second. */
const [MANY_TRIANGLES, TOO_MANY_TRIANGLES] = [50_000, 300_000];
/** With fewer, smoothing the edges costs less than copying a rough frame. Glass alone costs more. */
const FEW_TRIANGLES = 5_000;
/** The views that draw every edge take several times as long. */
const COSTS_OF_VIEWS: Partial<Record<Settings['view'], number>> = { wireframe: 3, layout: 12 };
/** A pause this long is the end of a move. */
const REST_MS = 120;

interface FrameRequest {
  /** More frames are about to follow. */
  isMoving?: boolean;
  /** Called once the canvas holds the viewport as it is now, or later. That is usually at once. */
  onShown?: () => void;
}

/**
 * Puts a viewport's frames on its canvas. Without a GPU, smoothing the edges is over half of a frame's cost, so a
 * moving or large model is drawn rough first, and smooth when it comes to rest. And as the browser then stops the page
 * until a canvas is fully drawn, a slow frame is drawn aside and copied when it is done.
 */
export class Presenter {
  /** The canvas holds the last frame that was asked for, at its best. */
  readonly isDone = signal(true);
  private readonly gl: WebGL2RenderingContext;
  private readonly isSoftware: boolean;
  private readonly rough = new WebGLRenderTarget(1, 1, { stencilBuffer: true });
  private readonly smooth = new WebGLRenderTarget(1, 1, { stencilBuffer: true, samples: 4, resolveDepthBuffer: false });
  private readonly copier = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      vertexShader: 'void main() { gl_Position = vec4(position, 1.0); }',
      fragmentShader:
        'uniform sampler2D frame; void main() { gl_FragColor = texelFetch(frame, ivec2(gl_FragCoord), 0); }',
      uniforms: { frame: { value: null } },
      depthTest: false,
      blending: NoBlending,
    }),
  );
  private isBusy = false;
  /** Those who asked for a frame while one was under way. One more serves them all. */
  private waiting: FrameRequest[] = [];
  private newest: FrameRequest = {};

  constructor(private readonly viewport: Viewport) {
    this.gl = viewport.renderer.getContext() as WebGL2RenderingContext;
    const names = this.gl.getExtension('WEBGL_debug_renderer_info');
    this.isSoftware = /swiftshader|llvmpipe|basic render/i.test(
      String(names && this.gl.getParameter(names.UNMASKED_RENDERER_WEBGL)),
    );
  }

  show(request: FrameRequest = {}): void {
    this.newest = request;
    this.isDone.value = false;
    this.waiting.push(request);
    if (!this.isBusy) void this.serve();
  }

  private async serve(): Promise<void> {
    while (this.waiting.length > 0) {
      const [served, { newest, load }] = [this.waiting.splice(0), this];
      if (load > (newest.isMoving ? FEW_TRIANGLES : MANY_TRIANGLES)) {
        this.drawInto(this.rough);
        this.isBusy = load > TOO_MANY_TRIANGLES;
        if (this.isBusy) await untilDrawn(this.gl);
        this.isBusy = false;
        this.copyFrom(this.rough);
        void this.smoothAtRest(newest).then(() => this.finish(newest));
      } else {
        this.viewport.draw();
        this.finish(newest);
      }
      for (const { onShown } of served) onShown?.();
    }
  }

  private finish(request: FrameRequest): void {
    if (request === this.newest) this.isDone.value = true;
  }

  /** A newer request ends it at any step. */
  private async smoothAtRest(request: FrameRequest): Promise<void> {
    await untilDrawn(this.gl);
    await sleep(REST_MS);
    if (request !== this.newest) return;
    if (this.load <= MANY_TRIANGLES) return this.viewport.draw();
    this.drawInto(this.smooth);
    await untilDrawn(this.gl);
    if (request === this.newest) this.copyFrom(this.smooth);
  }

  /** In triangles. None on a GPU, or with an effect: its passes choose their own targets, so they cannot be led aside. */
  private get load(): number {
    const { drawn: objects, settings } = this.viewport;
    if (!this.isSoftware || objects.some((object) => object.effect)) return 0;
    const triangles = objects.reduce((sum, object) => sum + object.view.vertices.primitiveCount, 0);
    const forGlass = objects.some((object) => object.refracts) ? FEW_TRIANGLES : 0;
    return forGlass + triangles * (COSTS_OF_VIEWS[settings.view] ?? 1);
  }

  private drawInto(target: WebGLRenderTarget): void {
    const { renderer } = this.viewport;
    target.setSize(this.gl.canvas.width, this.gl.canvas.height);
    renderer.setRenderTarget(target);
    // What glass refracts is always drawn smooth, so a rough frame has it at half the size.
    renderer.transmissionResolutionScale = target === this.rough ? 0.5 : 1;
    this.viewport.draw();
    renderer.transmissionResolutionScale = 1;
    renderer.setRenderTarget(null);
  }

  private copyFrom({ texture }: WebGLRenderTarget): void {
    this.copier.material.uniforms.frame.value = texture;
    this.viewport.renderer.render(this.copier, new Camera());
  }
}
