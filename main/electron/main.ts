import { app } from 'electron';
import { startShell } from './shell.ts';

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => app.quit());

// Not awaited: Electron holds back `ready` until this module has finished.
void startShell(process.argv, process.env);
