import type { WorkspaceState } from '../../../core/protocol.ts';
import { BAKE_FILES, BAKE_SETTINGS, NO_FILE } from '../../../core/recipe/bake-settings.ts';
import { pickSettings } from '../../../core/recipe/setting.ts';
import { differsOnDisk } from '../../../pipeline/files/changes.ts';
import { stampOf, statOf, type Dependencies } from '../../../pipeline/files/disk-files.ts';
import { DependencyWatcher } from '../../../pipeline/files/watcher.ts';

/** A sculpt takes a while to save, and the start of an OBJ is a model too. It must have been left alone for this long. */
const QUIET_MS = 300;

/** All that a bake depends on. */
export interface Inputs {
  modelId: number;
  geometry: string;
  files: string[];
  others: unknown;
}

/** Nothing, where the recipe asks for no bake. */
export function inputsOf({ model, settings }: WorkspaceState, watched?: BakeFiles): Inputs | undefined {
  if (!model || !settings.ao) return undefined;
  const { materials } = model;
  const masks = (settings.alphaMask ? materials : []).map(({ maps: { diffuse, opacity } }) => [
    diffuse?.image?.holes !== undefined && [diffuse.image.holes, diffuse.uv, diffuse.transform],
    opacity?.image && [opacity.image.key, opacity.uv, opacity.transform],
  ]);
  const others = [
    // Strength is applied as a map is drawn or written, unless the model has AO of its own.
    { ...pickSettings(BAKE_SETTINGS, settings), strength: settings.vertex ? settings.strength : 1 },
    masks,
    materials.map(({ maps: { ao }, pbr }) => ao?.image && [ao, pbr?.occlusionStrength, settings.strength]),
    materials.map(({ alphaMode }) => alphaMode),
    settings.kinds.includes('diffuse') && materials.map(({ maps }) => maps.diffuse),
    model.summary.copies && settings.to,
    watched?.saves,
  ];
  const files = BAKE_FILES.map((name) => settings[name]).filter((file) => file !== NO_FILE);
  return { modelId: model.id, geometry: model.geometry, files, others };
}

/** Counts the saves of the files that only a bake reads: the high model, the cage, and what they name. */
export class BakeFiles {
  saves = 0;
  private record: Dependencies = new Map();
  private quiet?: NodeJS.Timeout;
  private readonly watcher = new DependencyWatcher(() => {
    this.follow([...this.record.keys()]);
    this.quiet = setTimeout(() => this.count(), QUIET_MS).unref();
  });

  constructor(private readonly onSave: () => void) {}

  /** From how they are now. */
  follow(paths: string[]): void {
    clearTimeout(this.quiet);
    this.quiet = undefined;
    this.record = new Map(paths.map((path) => [path, stampOf(statOf(path))]));
    this.watcher.follow([this.record], []);
  }

  /** From how they were when they were read. */
  add(read: Dependencies): void {
    this.record = new Map([...read, ...this.record]);
    this.watcher.follow([this.record], []);
  }

  /** Does not wait for a save to be noticed, or for the quiet after it. */
  catchUp(): void {
    if (this.quiet ?? differsOnDisk(this.record)) this.count();
  }

  close(): Promise<void> {
    clearTimeout(this.quiet);
    return this.watcher.close();
  }

  private count(): void {
    this.follow([...this.record.keys()]);
    this.saves++;
    this.onSave();
  }
}
