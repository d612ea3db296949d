import { isDeepStrictEqual } from 'node:util';
import { hasErrors } from '../../../core/diagnostic.ts';
import type { ExportTarget, WorkspaceState } from '../../../core/protocol.ts';
import { haveSameItems } from '../../../core/same-items.ts';
import { PATIENCE_MS } from '../../../pipeline/files/locks.ts';
import { DependencyWatcher } from '../../../pipeline/files/watcher.ts';
import type { Exporter } from './exporter.ts';
import { RefreshLoop } from './refresh-loop.ts';
import type { Session } from './session.ts';

/** Says whether the exports of the model on show are up to date, and with Export on save brings them up to date. */
export class LiveExports {
  private readonly loop: RefreshLoop;
  private readonly watcher = new DependencyWatcher(() => void this.loop.request());
  private saves: unknown[] = [];
  private others: unknown[] = [];
  /** There has been a save since the last export on save. An edit alone is none: it may be half typed. */
  private isDue = false;

  constructor(
    private readonly session: Session,
    private readonly exporter: Exporter,
  ) {
    this.loop = new RefreshLoop(
      () => this.refresh(),
      (error) => session.store.fail(error),
    );
    session.store.derive((state) => this.follow(state));
  }

  async close(): Promise<void> {
    await Promise.all([this.watcher.close(), this.loop.close()]);
  }

  private follow({ model, recipe, exporting, targets }: WorkspaceState): Partial<WorkspaceState> {
    const [{ shown }, { bake }] = [this.session.scene, this.session];
    const saves = [shown, model, shown?.model.data, shown?.recipe.saved, bake.saves, recipe.settings.exportOnSave];
    const others = [recipe, shown?.model.isBroken, exporting === undefined];
    const isAnother = shown !== this.saves[0];
    const isSaved = !haveSameItems(saves, this.saves);
    // Not at once, since this is in the middle of an update.
    if (isSaved || !haveSameItems(others, this.others)) queueMicrotask(() => void this.loop.request());
    [this.saves, this.others, this.isDue] = [saves, others, this.isDue || isSaved];
    return { targets: isAnother ? undefined : targets };
  }

  private tryAgain(): void {
    this.isDue = true;
    void this.loop.request();
  }

  private async refresh(): Promise<void> {
    const { store, pool, scene: live } = this.session;
    const [scene, { isDue }] = [live.shown, this];
    if (!scene || store.state.exporting) return;
    this.isDue = false;
    const [{ input, isBroken }, { recipe }] = [scene.model, scene.recipe];
    const jobs = Object.values(recipe.exports).map((output) => ({ input, recipe, output }));
    const { targets = [], dependencies = [] } = jobs.length > 0 ? await pool.run('judgeExports', jobs) : {};
    if (scene !== live.shown) return;
    this.watcher.follow(dependencies, []);
    const told = targets.map(({ path, status }): ExportTarget => ({
      path,
      status: isBroken && status === 'outdated' ? 'earlier' : status,
    }));
    if (!isDeepStrictEqual(told, store.state.targets)) store.update({ targets: told });

    // A map that is half saved would be left out of the export.
    if (!isDue || !recipe.settings.exportOnSave || hasErrors([...scene.model.diagnostics, ...scene.recipe.diagnostics]))
      return;
    const current = targets.filter(({ status }) => status === 'current').map(({ path }) => path);
    const wanted = new Set([...Object.values(recipe.exports), this.exporter.usualPlace('export', scene)]);
    const places = [...wanted].filter((place) => place !== undefined && !current.includes(place));
    if (places.length === 0) return;
    await store.act(async () => {
      const reports = await Promise.all(places.map((place) => this.exporter.run('export', { place }, scene)));
      if (reports.some(({ isLocked }) => isLocked)) setTimeout(() => this.tryAgain(), PATIENCE_MS).unref();
      const problems = reports.flatMap((each) => each.problems ?? []);
      return {
        problems,
        notice: reports.map(({ notice }) => notice).join(' '),
        refusal: reports.find((each) => each.refusal)?.refusal,
      };
    });
  }
}
