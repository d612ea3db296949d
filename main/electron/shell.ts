import { app, ipcMain, Menu, protocol, session, type BrowserWindow } from 'electron';
import { resolve } from 'pathe';
import * as z from 'zod/mini';
import { isShape } from '../../core/model/shapes.ts';
import { createHandler } from '../workspace/handler.ts';
import { destinationSchema } from '../workspace/messages.ts';
import { Workspace } from '../workspace/workspace.ts';
import { createDialogs } from './dialogs.ts';
import { DROP_CHANNEL, LAUNCH_VARIABLE, type Launch } from './launch.ts';
import { menuTemplate } from './menu.ts';
import { isOwnUrl, SCHEME } from './origin.ts';
import { createWindow } from './window.ts';

const pathList = z.array(z.string());

/** The desktop app. It only connects Electron to the workspace, which is where everything happens. */
export async function startShell(argv: string[], env: NodeJS.ProcessEnv): Promise<void> {
  const launch = launchOf(argv, env);
  // A second instance gets its arguments reordered, so it sends its paths as data.
  if (!app.requestSingleInstanceLock({ paths: launch.paths })) return app.quit();
  prepareBeforeReady();

  // macOS delivers files as events, possibly before `ready`.
  let open = (paths: string[]): void => void launch.paths.push(...paths);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  app.on('second-instance', (_event, _argv, _folder, data) =>
    open(z.object({ paths: pathList }).safeParse(data).data?.paths ?? []),
  );
  app.on('window-all-closed', () => app.quit());

  await app.whenReady();
  const workspace: Workspace = new Workspace(
    launch.options,
    createDialogs(() => window),
  );
  connect(workspace);
  const window: BrowserWindow = createWindow();
  open = (paths) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    void workspace.receive(paths, 'open');
  };
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.close().finally(() => app.exit());
  });
  await workspace.start(launch.paths);
}

function launchOf(argv: string[], env: NodeJS.ProcessEnv): Launch {
  const fromCommandLine = env[LAUNCH_VARIABLE];
  if (fromCommandLine) return JSON.parse(fromCommandLine) as Launch;
  // Switches may come before the app's own path.
  const paths = argv.filter((argument) => !argument.startsWith('-')).slice(process.defaultApp ? 2 : 1);
  return {
    paths: paths.map((path) => (isShape(path) ? path : resolve(path))),
    options: { edits: { settings: {}, maps: [] } },
  };
}

function prepareBeforeReady(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  // Without this, a machine with no usable GPU has no WebGL at all.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  app.disableDomainBlockingFor3DAPIs();
}

function connect(workspace: Workspace): void {
  const handler = createHandler(workspace.store, workspace);
  protocol.handle(SCHEME, (request) => {
    const { initiatorOrigin } = request as { initiatorOrigin?: string };
    const isOurs = isOwnUrl(request.url) && (!initiatorOrigin || isOwnUrl(initiatorOrigin));
    return isOurs ? handler(request) : new Response(null, { status: 403 });
  });

  session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.defaultSession.setPermissionCheckHandler(() => false);

  ipcMain.handle(DROP_CHANNEL, async (event, paths: unknown, destination: unknown) => {
    if (!isOwnUrl(event.senderFrame?.url)) throw new Error("Only Drydock's own page may drop files.");
    await workspace.receive(pathList.parse(paths), destinationSchema.parse(destination));
  });

  let menuRecent: string[] | undefined;
  workspace.store.subscribe(({ recent }) => {
    if (recent === menuRecent) return;
    menuRecent = recent;
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(recent, (command) => void workspace.run(command))));
  });
}
