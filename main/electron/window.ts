import { BrowserWindow } from 'electron';
import { installedPath } from '../files/installation.ts';
import { PAGE_URL } from './origin.ts';

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Drydock',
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
    },
  });
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  void window.loadURL(PAGE_URL);
  return window;
}
