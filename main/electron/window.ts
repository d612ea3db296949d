import { BrowserWindow, dialog } from 'electron';
import { installedPath } from '../../pipeline/files/installation.ts';

/** It is empty until the caller loads the page. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Drydock',
    // Windows and macOS take it from the executable.
    icon: process.platform === 'linux' ? installedPath('assets/desktop/icon.png') : undefined,
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 600,
    useContentSize: true,
    backgroundColor: '#16181c',
    autoHideMenuBar: true,
    webPreferences: {
      preload: installedPath('dist/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // It would download a dictionary.
      spellcheck: false,
    },
  });
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  return window;
}

/** Electron leaves a crashed page blank. The workspace outlives it, so a reload loses nothing. */
export function offerReloadAfterCrash(window: BrowserWindow): void {
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return;
    const message = `The window has stopped (${reason}).`;
    void dialog
      .showMessageBox(window, { type: 'error', message, buttons: ['Reload', 'Close'], cancelId: 1 })
      .then(({ response }) => (response === 0 ? window.reload() : window.close()));
  });
}
