import { app } from 'electron';
import { endOnlyBetweenWrites, STOP_SIGNALS } from '../stop-signals.ts';
import { startShell } from './shell.ts';

endOnlyBetweenWrites();
for (const signal of STOP_SIGNALS) process.once(signal, () => app.quit());

// Not awaited: Electron holds back `ready` until this module has finished.
void startShell(process.argv, process.env);
