import { EventEmitter } from 'node:events';
import type * as Electron from 'electron';
import { vi } from 'vitest';

type Fake<Real, Used extends keyof Real> = Pick<Real, Used>;

/** The parts of Electron that the shell uses. Their types are Electron's own, and the fake keeps its rules of order. */
export function createFakeElectron() {
  const seen = {
    isReady: false,
    /** Set once the app has quit. */
    status: undefined as number | undefined,
    isFirstInstance: true,
    switches: [] as string[],
    schemes: [] as Electron.CustomScheme[],
    windows: [] as BrowserWindow[],
    menu: [] as Electron.MenuItemConstructorOptions[],
    picks: [] as string[],
    dialogs: [] as (Electron.OpenDialogOptions | Electron.SaveDialogOptions)[],
    exposed: {} as Record<string, unknown>,
    /** Stands for the window's page. */
    evaluate: async (_script: string): Promise<unknown> => undefined,
    senderUrl: 'drydock://app/',
    handle: undefined as Parameters<Electron.Protocol['handle']>[1] | undefined,
    permit: undefined as Parameters<Electron.Session['setPermissionRequestHandler']>[0] | undefined,
  };
  const channels = new Map<string, Parameters<Electron.IpcMain['handle']>[1]>();
  const events = new EventEmitter();
  const demand = (isReady: boolean): void => {
    if (seen.isReady !== isReady) throw new Error(`this must be called ${isReady ? 'after' : 'before'} ready`);
  };

  const app: Fake<
    Electron.App,
    'whenReady' | 'quit' | 'exit' | 'requestSingleInstanceLock' | 'disableDomainBlockingFor3DAPIs'
  > & {
    commandLine: Fake<Electron.CommandLine, 'appendSwitch'>;
  } = Object.assign(events, {
    whenReady: () => new Promise<void>((resolve) => events.once('ready', resolve)),
    quit() {
      if (!events.emit('will-quit', { preventDefault() {} })) app.exit();
    },
    exit: (status = 0) => void (seen.status ??= status),
    requestSingleInstanceLock: () => seen.isFirstInstance,
    disableDomainBlockingFor3DAPIs: () => demand(false),
    commandLine: { appendSwitch: (name: string) => void (demand(false), seen.switches.push(name)) },
  });

  class BrowserWindow implements Fake<
    Electron.BrowserWindow,
    'loadURL' | 'isMinimized' | 'restore' | 'focus' | 'reload'
  > {
    url = '';
    reloads = 0;
    options: Electron.BrowserWindowConstructorOptions;
    onOpen?: Parameters<Electron.WebContents['setWindowOpenHandler']>[0];
    webContents = Object.assign(new EventEmitter(), {
      setWindowOpenHandler: (handler) => void (this.onOpen = handler),
      executeJavaScript: (script) => seen.evaluate(script),
    } satisfies Fake<Electron.WebContents, 'setWindowOpenHandler' | 'executeJavaScript'>);

    constructor(options: Electron.BrowserWindowConstructorOptions) {
      demand(true);
      this.options = options;
      seen.windows.push(this);
    }
    loadURL = async (url: string) => void (this.url = url);
    reload = () => void (this.reloads += 1);
    isMinimized = () => false;
    restore() {}
    focus() {}
  }

  /** Says whether the user cancels. */
  const ask = (args: object[]): boolean => (seen.dialogs.push(args[args.length - 1]), seen.picks.length === 0);

  const electron = {
    app,
    BrowserWindow,
    protocol: {
      registerSchemesAsPrivileged: (schemes) => void (demand(false), (seen.schemes = schemes)),
      handle: (_scheme, handler) => void (demand(true), (seen.handle = handler)),
    } satisfies Fake<Electron.Protocol, 'registerSchemesAsPrivileged' | 'handle'>,
    session: {
      defaultSession: {
        setPermissionRequestHandler: (handler) => void (seen.permit = handler),
        setPermissionCheckHandler() {},
      } satisfies Fake<Electron.Session, 'setPermissionRequestHandler' | 'setPermissionCheckHandler'>,
    },
    Menu: {
      buildFromTemplate: (template) => (
        (seen.menu = template as Electron.MenuItemConstructorOptions[]),
        {} as Electron.Menu
      ),
      setApplicationMenu() {},
    } satisfies Fake<typeof Electron.Menu, 'buildFromTemplate' | 'setApplicationMenu'>,
    dialog: {
      showOpenDialog: async (...args: object[]) => ({ canceled: ask(args), filePaths: seen.picks.splice(0) }),
      showSaveDialog: async (...args: object[]) => ({ canceled: ask(args), filePath: seen.picks.shift() ?? '' }),
      showMessageBox: async () => ({ response: 0, checkboxChecked: false }),
    } satisfies Fake<Electron.Dialog, 'showOpenDialog' | 'showSaveDialog' | 'showMessageBox'>,
    ipcMain: { handle: (channel, listener) => void channels.set(channel, listener) } satisfies Fake<
      Electron.IpcMain,
      'handle'
    >,
    ipcRenderer: {
      invoke: async (channel, ...args) =>
        channels.get(channel)?.({ senderFrame: { url: seen.senderUrl } } as Electron.IpcMainInvokeEvent, ...args),
    } satisfies Fake<Electron.IpcRenderer, 'invoke'>,
    contextBridge: { exposeInMainWorld: (name, api) => void (seen.exposed[name] = api) } satisfies Fake<
      Electron.ContextBridge,
      'exposeInMainWorld'
    >,
    /** A test's files carry their paths as their names. */
    webUtils: { getPathForFile: ({ name }) => (name.startsWith('/') ? name : '') } satisfies Fake<
      Electron.WebUtils,
      'getPathForFile'
    >,
  };

  const becomeReady = (): void => void ((seen.isReady = true), events.emit('ready'));
  return { electron, events, seen, becomeReady };
}

/** The shell, loaded afresh over a fake of its own. */
export async function loadShell() {
  const fake = createFakeElectron();
  vi.resetModules();
  vi.doMock('electron', () => fake.electron);
  return { fake, startShell: (await import('../../main/electron/shell.ts')).startShell };
}
