import { app, protocol } from 'electron';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { Workspace } from '../workspace/session/workspace.ts';
import { createDialogs } from './dialogs.ts';
import { LAUNCH_VARIABLE, SELF_TEST_FLAG, type Launch } from './launch.ts';
import { mountInElectron } from './mount.ts';
import { PAGE_URL, SCHEME } from './origin.ts';
import { createWindow, offerReloadAfterCrash } from './window.ts';
import { serveInstaller } from './windows-installer.ts';

const handedOver = z.object({ paths: z.array(z.string()) });

/** The desktop app. It only connects Electron to the workspace, which is where everything happens. */
export async function startShell(argv: string[], env: NodeJS.ProcessEnv): Promise<void> {
  if (serveInstaller(argv)) return app.quit();
  prepareBeforeReady();
  if (argv.includes(SELF_TEST_FLAG)) return testSelf();

  const fromCommandLine = env[LAUNCH_VARIABLE];
  // A command keeps a window of its own: one that is already open could not take its flags.
  if (fromCommandLine) return run(JSON.parse(fromCommandLine) as Launch);
  const paths = pathsIn(argv);
  // A second instance gets its arguments reordered, so it sends its paths as data.
  if (!app.requestSingleInstanceLock({ paths })) return app.quit();
  return run({ paths, options: {} });
}

function prepareBeforeReady(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  // Without this, a machine with no usable GPU has no WebGL at all.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  app.disableDomainBlockingFor3DAPIs();
}

function pathsIn(argv: string[]): string[] {
  // Switches may come before the app's own path.
  const given = argv.filter((argument) => !argument.startsWith('-')).slice(process.defaultApp ? 2 : 1);
  // A file manager on Linux may name a file by its URL.
  const paths = given.map((argument) => (argument.startsWith('file:///') ? fileURLToPath(argument) : argument));
  return paths.map(absolute);
}

async function run({ paths, options }: Launch): Promise<void> {
  // macOS delivers files as events, possibly before `ready`.
  let open = (more: string[]): void => void paths.push(...more);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  app.on('second-instance', (_event, _argv, _folder, data) => open(handedOver.safeParse(data).data?.paths ?? []));
  app.on('window-all-closed', () => app.quit());

  await app.whenReady();
  const window = createWindow();
  const workspace = new Workspace(options, createDialogs(window));
  mountInElectron(workspace);
  offerReloadAfterCrash(window);
  void window.loadURL(PAGE_URL);
  open = (more) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    void workspace.receive(more, 'open');
  };
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.close().finally(() => app.exit());
  });
  await workspace.start(paths);
}

async function testSelf(): Promise<void> {
  // Closing the window would otherwise quit with status 0, as if the test had passed.
  app.on('will-quit', () => app.exit(1));
  const [{ selfTest }] = await Promise.all([import('../self-test/self-test.ts'), app.whenReady()]);
  const hasPassed = await selfTest(async (workspace) => {
    mountInElectron(workspace);
    const window = createWindow();
    await window.loadURL(PAGE_URL);
    const evaluate = (script: string): Promise<unknown> => window.webContents.executeJavaScript(script);
    if (!(await evaluate('"drydockShell" in window'))) throw new Error('the preload script did not run');
    return evaluate;
  });
  app.exit(hasPassed ? 0 : 1);
}
