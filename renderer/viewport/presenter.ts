import { Camera, Mesh, NoBlending, PlaneGeometry, ShaderMaterial, WebGLRenderTarget } from 'three';
import type { Settings } from '../../core/settings/settings.ts';
import type { Viewport } from './viewport.ts';

/** Without a GPU, a frame of more than this takes about half a second. */
const MOST_TRIANGLES_IN_SOFTWARE = 300_000;
/** The views that draw every edge take several times as long. */
const COSTS_OF_VIEWS: Partial<Record<Settings['view'], number>> = { wireframe: 3, layout: 12 };
const POLL_MS = 10;

/**
 * Puts a viewport's frames on its canvas. Without a GPU, the browser stops the page until a canvas is fully drawn. So a
 * slow frame is drawn aside and copied when it is done, and the panels go on working meanwhile.
 */
export class Presenter {
  private readonly viewport: Viewport;
  private readonly gl: WebGL2RenderingContext;
  private readonly isSoftware: boolean;
  private readonly aside = new WebGLRenderTarget(1, 1, { samples: 4, stencilBuffer: true, resolveDepthBuffer: false });
  private readonly copier = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      vertexShader: 'void main() { gl_Position = vec4(position, 1.0); }',
      fragmentShader:
        'uniform sampler2D frame; void main() { gl_FragColor = texelFetch(frame, ivec2(gl_FragCoord), 0); }',
      uniforms: { frame: { value: this.aside.texture } },
      blending: NoBlending,
    }),
  );
  private isBusy = false;
  /** Those who asked for a frame while one was under way. One more serves them all. */
  private waiting: (() => void)[] = [];

  constructor(viewport: Viewport) {
    this.viewport = viewport;
    this.gl = viewport.renderer.getContext() as WebGL2RenderingContext;
    const names = this.gl.getExtension('WEBGL_debug_renderer_info');
    this.isSoftware = /swiftshader|llvmpipe|basic render/i.test(
      String(names && this.gl.getParameter(names.UNMASKED_RENDERER_WEBGL)),
    );
  }

  /** `onShown` is called once the canvas holds the viewport as it is now, or later. That is usually at once. */
  show(onShown: () => void = () => undefined): void {
    this.waiting.push(onShown);
    if (!this.isBusy) void this.serve();
  }

  private async serve(): Promise<void> {
    while (this.waiting.length > 0) {
      const served = this.waiting.splice(0);
      if (this.isSlow) await this.drawAside();
      else this.viewport.draw();
      for (const onShown of served) onShown();
    }
  }

  /** An effect's passes choose their own targets, so they cannot be led aside. */
  private get isSlow(): boolean {
    const { actors, settings } = this.viewport;
    const triangles = actors.reduce((sum, actor) => sum + (actor?.view.model.mesh.indices.length ?? 0) / 3, 0);
    const cost = triangles * (COSTS_OF_VIEWS[settings.view] ?? 1);
    return this.isSoftware && cost > MOST_TRIANGLES_IN_SOFTWARE && !actors.some((actor) => actor?.effect);
  }

  private async drawAside(): Promise<void> {
    const { viewport, gl, aside } = this;
    const { renderer } = viewport;
    aside.setSize(gl.canvas.width, gl.canvas.height);
    renderer.setRenderTarget(aside);
    viewport.draw();
    renderer.setRenderTarget(null);

    this.isBusy = true;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED)
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    gl.deleteSync(fence);
    this.isBusy = false;
    renderer.render(this.copier, new Camera());
  }
}
