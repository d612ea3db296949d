import type { OpenOptions } from '../workspace/opener.ts';

/** What the command line hands to the desktop app, already checked, and with absolute paths. */
export interface Launch {
  paths: string[];
  options: OpenOptions;
}

export const LAUNCH_VARIABLE = 'DRYDOCK_LAUNCH';
export const DROP_CHANNEL = 'drydock:drop';
