import { app } from 'electron';
import { STOP_SIGNALS } from '../../pipeline/files/stop-signals.ts';
import { startShell } from './shell.ts';

for (const signal of STOP_SIGNALS) process.once(signal, () => app.quit());

// Not awaited: Electron holds back `ready` until this module has finished.
void startShell(process.argv, process.env);
