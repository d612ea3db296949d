import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Download } from '../../../core/protocol.ts';

/** What an action has to say. */
export interface Report {
  notice?: string;
  problems?: Diagnostic[];
  /** It names its files, so it still holds when another model is on show. */
  isOfExport?: boolean;
  /** It failed on a file that another program had open. */
  isLocked?: boolean;
  download?: Download;
  /** Other people's files that were in the way, and how to go ahead all the same. */
  refusal?: { files: string[]; overwrite: () => Promise<Report> };
}
