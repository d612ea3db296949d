import { startShell } from './shell.ts';

// Not awaited: Electron holds back `ready` until this module has finished.
void startShell(process.argv, process.env);
