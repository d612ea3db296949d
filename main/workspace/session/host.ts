import type { Destination } from '../../../core/protocol.ts';

/** The native dialogs, which only the desktop shell has. */
export interface Host {
  /** Empty when the user cancels. */
  pickFiles(destination: Destination, folder: string | undefined): Promise<string[]>;
  pickOutput(suggestion: string): Promise<string | undefined>;
}
