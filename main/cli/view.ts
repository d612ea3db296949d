import { InputError } from '../../core/diagnostic.ts';
import { isShape } from '../../core/model/shapes.ts';
import { UsageError } from '../../pipeline/library/errors.ts';
import type { ModelFlags } from '../../pipeline/open/open-input.ts';
import { mountLastingly } from '../browser/lasting-address.ts';
import { findElectron, selfTestInElectron, viewInElectron } from '../electron/launcher.ts';
import { statOf } from '../../pipeline/files/disk-files.ts';
import { whyMissing } from '../../pipeline/files/system-error.ts';
import { STOP_SIGNALS } from '../stop-signals.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { createHandler } from '../workspace/server/handler.ts';
import { Workspace } from '../workspace/session/workspace.ts';

interface ViewFlags {
  browser?: boolean;
  open: boolean;
  port?: number;
  selfTest?: boolean;
}

export async function view(given: string[], flags: ViewFlags, options: ModelFlags): Promise<void> {
  if (flags.selfTest) return testSelf(given, flags);
  const missing = given.find((path) => !isShape(path) && !statOf(path));
  if (missing !== undefined) throw new InputError(whyMissing(missing), { file: missing });
  const paths = given.map(absolute);

  const electron = await electronFor(flags);
  if (electron && (await viewInElectron(electron, { paths, options }))) return;
  await viewInBrowser(paths, options, flags);
}

async function electronFor({ browser, open, port }: ViewFlags): Promise<string | undefined> {
  return browser || !open || port !== undefined ? undefined : findElectron();
}

async function testSelf(given: string[], flags: ViewFlags): Promise<void> {
  if (given.length > 0) throw new UsageError('--self-test opens the sample ship, and takes no file');
  const electron = await electronFor(flags);
  const hasPassed = electron
    ? await selfTestInElectron(electron)
    : await (await import('../self-test/in-browser.ts')).selfTestInBrowser();
  process.exitCode = hasPassed ? 0 : 1;
}

async function viewInBrowser(paths: string[], options: ModelFlags, { open, port }: ViewFlags): Promise<void> {
  const workspace = new Workspace(options);
  const mount = await mountLastingly(createHandler(workspace.store, workspace), port).catch(async (error: unknown) => {
    await workspace.close();
    throw error;
  });
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => void workspace.close().finally(() => process.exit()));
  }
  console.log(mount.url);
  console.error('Drydock is running at that address. Ctrl+C stops it.');
  void workspace.start(paths);
  if (!open) return;
  const { default: openInBrowser } = await import('open');
  await openInBrowser(mount.url).catch(() => console.error('No browser could be started: open the address yourself.'));
}
