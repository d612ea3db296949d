import { InputError } from '../../core/diagnostic.ts';
import { isShape } from '../../core/model/shapes.ts';
import { mountOnLoopback } from '../browser/loopback.ts';
import { findElectron, runElectron } from '../electron/launcher.ts';
import { statOf } from '../files/disk-files.ts';
import { createHandler } from '../workspace/handler.ts';
import type { OpenOptions } from '../workspace/opener.ts';
import { Workspace } from '../workspace/workspace.ts';
import { editsOf, type EffectFlags } from './effect-flags.ts';
import { absolute, type ModelFlags } from './flags.ts';
import { usageError } from './terminal.ts';

interface ViewFlags extends EffectFlags {
  browser?: boolean;
  open: boolean;
  port?: number;
}

export async function view(given: string[], flags: ViewFlags, modelFlags: ModelFlags): Promise<void> {
  const missing = given.find((path) => !isShape(path) && !statOf(path));
  if (missing !== undefined && /^[a-z]+$/.test(missing))
    throw usageError(`"${missing}" is neither a command nor a file: see --help`);
  if (missing !== undefined) throw new InputError('there is no such file or folder', { file: missing });
  const paths = given.map(absolute);
  const options: OpenOptions = { root: modelFlags.root, edits: editsOf(modelFlags, flags) };

  if (!flags.browser && flags.open && flags.port === undefined) {
    const electron = findElectron();
    const failure = 'reason' in electron ? electron.reason : await runElectron(electron.binary, { paths, options });
    if (failure === undefined) return;
    console.error(`Opening Drydock in the browser, because ${failure}.`);
  }
  await viewInBrowser(paths, options, flags);
}

async function viewInBrowser(paths: string[], options: OpenOptions, { open, port }: ViewFlags): Promise<void> {
  const workspace = new Workspace(options);
  const mount = await mountOnLoopback(createHandler(workspace.store, workspace), port).catch(async (error: unknown) => {
    await workspace.close();
    throw error;
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => void workspace.close().finally(() => process.exit()));
  }
  console.log(mount.url);
  console.error('Drydock is running at that address. Ctrl+C stops it.');
  void workspace.start(paths);
  if (!open) return;
  const { default: openInBrowser } = await import('open');
  await openInBrowser(mount.url).catch(() => console.error('No browser could be started: open the address yourself.'));
}
