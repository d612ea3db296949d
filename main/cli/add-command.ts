import type { Command } from 'commander';
import { didYouMean } from '../../core/suggest.ts';
import { statOf } from '../../pipeline/files/disk-files.ts';
import { UsageError } from '../../pipeline/library/errors.ts';

interface CommandHelp {
  /** For the list of commands. */
  summary: string;
  /** For its own help, after the summary. */
  details?: string;
  /** Without the `drydock`. */
  examples: string[];
  /** What `-o` names, for a command that must have one. */
  output?: [placeholder: string, help: string];
  isDefault?: boolean;
}

export function addCommand(parent: Command, usage: string, help: CommandHelp): Command {
  const { summary, details = '', examples, output, isDefault } = help;
  const command = parent
    .command(usage, { isDefault })
    .summary(summary)
    .description(`${summary[0].toUpperCase()}${summary.slice(1)}. ${details}`.trim());
  addExamples(command, examples);
  if (!output) return command;
  command
    .option(`-o, --output <${output[0]}>`, `${output[1]} (required)`)
    .option('--force', 'overwrite files that Drydock did not write, but never an input');
  // Commander's own check comes before that of unknown flags, so it would hide the slip in `--ouput`.
  return command.hook('preAction', () => {
    if (command.opts().output === undefined) throw new UsageError(`-o is missing, as in: drydock ${examples[0]}`);
  });
}

export function addExamples(command: Command, examples: string[]): void {
  const heading = examples.length > 1 ? 'Examples' : 'Example';
  command.addHelpText('after', [`\n${heading}:`, ...examples.map((line) => `  drydock ${line}`)].join('\n'));
}

/** A first word that is no command goes to `view` as a file, so Commander cannot tell that it is a slip. */
export function refuseUnknownCommand(program: Command): void {
  const [word = ''] = program.args;
  if (!/^[a-z][a-z-]*$/i.test(word) || statOf(word)) return;
  const names = program.commands.map((command) => command.name());
  if (names.includes(word)) return;
  const inner = program.commands.flatMap((group) => group.commands.map((each) => `${group.name()} ${each.name()}`));
  const suggestion = didYouMean(word, [...names, 'help']) || didYouMean(word, inner);
  throw new UsageError(`"${word}" is neither a command nor a file${suggestion || ': see --help'}`);
}
