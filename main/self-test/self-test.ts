import { cpSync, realpathSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { formatPlace, messageOf } from '../../core/diagnostic.ts';
import { basename, dirname, join } from '../../core/files/paths.ts';
import type { Overrides } from '../../core/recipe/overrule.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../pipeline/files/leftovers.ts';
import { encodePng } from '../../pipeline/images/encode-png.ts';
import { SAMPLE_SHIP } from '../workspace/session/samples.ts';
import { Workspace } from '../workspace/session/workspace.ts';
import { callInPage, hasWebGl, lastFrame, pressBakeKey, type Evaluate, type Frame } from './page.ts';

/** Shows the workspace in a window, and resolves once its page has loaded. */
export type OpenWindow = (workspace: Workspace) => Promise<Evaluate>;

/** For each step. Software WebGL on a busy machine is slow. */
const PATIENCE_SECONDS = 60;
const POLL_MS = 100;
/** From above the hull fills the middle, and the diffuse view shows a map's bytes as they are stored. */
const FLAGS: Overrides = { settings: { camera: 'top', view: 'diffuse', grid: false, size: 128 } };
const NEW_PAINT = [200, 30, 160];

const isNear = (a: number[], b: number[]): boolean => a.every((value, at) => Math.abs(value - b[at]) <= 2);

/** Goes through what the app is for, on a copy of the sample. Prints each step, and resolves with whether all passed. */
export async function selfTest(openWindow: OpenWindow, patienceSeconds = PATIENCE_SECONDS): Promise<boolean> {
  const folder = realpathSync.native(makeTemporaryFolder());
  // This keeps the copy out of the user's recent files.
  process.env.DRYDOCK_DATA = join(folder, 'data');
  const workspace = new Workspace(FLAGS);
  try {
    await new Trial(workspace, patienceSeconds).run(openWindow, join(folder, 'ship'));
    console.log('The self-test passed.');
    return true;
  } catch (error) {
    console.error(`The self-test failed to ${messageOf(error)}`);
    return false;
  } finally {
    await workspace.close();
    removeTemporaryFolder(folder);
  }
}

/** Without the settings that the user may have saved beside it. */
function copySample(folder: string): string {
  cpSync(dirname(SAMPLE_SHIP), folder, { recursive: true, filter: (path) => !path.endsWith('.json') });
  return join(folder, basename(SAMPLE_SHIP));
}

class Trial {
  /** What the step under way last saw, to say if it runs out of time. */
  private lastSeen?: string;
  private isOver = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly patienceSeconds: number,
  ) {}

  async run(openWindow: OpenWindow, folder: string): Promise<void> {
    const { workspace } = this;
    const page = await this.step('start the window', () => openWindow(workspace));
    await this.step('start WebGL 2', async () => {
      if (!(await callInPage(page, hasWebGl))) throw new Error('the window has none');
    });
    await this.step('open the sample ship', () => workspace.start([copySample(folder)]));
    await this.step('draw a frame', () => this.waitForFrame(page, () => true));
    const first = await this.step('find the ship in the middle pixel', () =>
      this.waitForFrame(page, ({ middle, corner }) => !isNear(middle, corner) && !isNear(middle, NEW_PAINT)),
    );
    await this.step('save a map', async () => {
      const png = await encodePng({ width: 1, height: 1, pixels: Uint8Array.of(...NEW_PAINT, 255) });
      await writeFile(join(folder, 'corvette.png'), png);
    });
    await this.step('see the reload', () =>
      this.waitForFrame(page, ({ revision, middle }) => revision !== first.revision && isNear(middle, NEW_PAINT)),
    );
    await this.step('bake', async () => {
      await callInPage(page, pressBakeKey);
      await this.waitFor(async () => workspace.store.state.baked);
    });
  }

  private async step<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    this.lastSeen = undefined;
    const timeout = setTimeout(1000 * this.patienceSeconds, undefined, { ref: false }).then(() => {
      throw new Error(`it did not happen in ${this.patienceSeconds} s${this.lastSeen ? `, and ${this.lastSeen}` : ''}`);
    });
    try {
      const result = await Promise.race([work(), timeout]);
      this.refuseProblems();
      console.log(`ok  ${name}`);
      return result;
    } catch (error) {
      this.isOver = true;
      throw new Error(`${name}: ${messageOf(error).split('\n')[0]}`);
    }
  }

  private refuseProblems(): void {
    const [problem] = this.workspace.store.state.diagnostics;
    if (problem) throw new Error(`${formatPlace({ ...problem, file: basename(problem.file) })}: ${problem.message}`);
  }

  private async waitFor<Result>(attempt: () => Promise<Result | undefined>): Promise<Result> {
    while (!this.isOver) {
      const result = await attempt();
      if (result) return result;
      this.refuseProblems();
      await setTimeout(POLL_MS);
    }
    throw new Error('the test is over');
  }

  private waitForFrame(page: Evaluate, isRight: (frame: Frame) => boolean): Promise<Frame> {
    return this.waitFor(async () => {
      const frame = await callInPage(page, lastFrame);
      this.lastSeen = frame && `the middle pixel is ${frame.middle.join()}`;
      return frame && isRight(frame) ? frame : undefined;
    });
  }
}
