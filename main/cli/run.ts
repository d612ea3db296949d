import { CommanderError } from 'commander';
import { describeSystemError } from '../../pipeline/files/system-error.ts';
import { UsageError } from '../../pipeline/library/errors.ts';
import { endOnlyBetweenWrites } from '../stop-signals.ts';
import { flagName } from './flags.ts';
import { createProgram } from './program.ts';
import { EXIT, printable, reportFailure } from './terminal.ts';

// A reader that stops early, such as `head`, is no error, and the work goes on without it.
process.stderr.on('error', () => undefined);
process.stdout.on('error', () => undefined);
process.stdout.once('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(`cannot write the results: ${describeSystemError(error)}`, 'drydock');
});

endOnlyBetweenWrites();
createProgram(process.argv[2])
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof UsageError) {
      console.error(printable(`error: ${error.wording((option) => `--${flagName(option)}`)}`));
      process.exitCode = EXIT.usage;
    } else if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
    else reportFailure(error, 'drydock');
  });
