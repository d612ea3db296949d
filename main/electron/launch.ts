import type { ModelFlags } from '../../pipeline/open/open-input.ts';

/** What the app is started for. The command line hands it over already checked, and with absolute paths. */
export interface Launch {
  paths: string[];
  options: ModelFlags;
}

export const LAUNCH_VARIABLE = 'DRYDOCK_LAUNCH';
export const SELF_TEST_FLAG = '--self-test';
export const DROP_CHANNEL = 'drydock:drop';
