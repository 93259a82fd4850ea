// What all commands share: the argument parser, and the mapping from an error to a message and an exit code.
import { Command, CommanderError } from 'commander';
import { explained } from '../system-error.js';
import { UsageError } from '../usage-error.js';
import { version } from '../version.js';
import { EXIT, Interrupted } from './exit-codes.js';

/** The program, as yet without commands. */
export function createProgram(): Command {
  return (
    new Command('stagebench')
      .description('Shows what each optimization bought, and proves that the result is still right.')
      .version(version())
      .exitOverride()
      // Commander's errors become usage errors, so that `runProgram` prints all errors alike.
      .configureOutput({
        outputError(text) {
          throw new UsageError(text.trimEnd());
        },
      })
  );
}

export function finish(exitCode: number): void {
  // A failed write to standard output or error may have set an exit code already.
  process.exitCode = exitCode || process.exitCode;
}

export async function runProgram(program: Command): Promise<void> {
  // A reader that has seen enough, such as `head`, is no error.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EPIPE' || process.exitCode === EXIT.failed) return;
      process.exitCode = EXIT.failed;
      if (stream === process.stdout) console.error(`Cannot write to standard output: ${error.message}.`);
    });
  }

  try {
    await program.parseAsync();
  } catch (error) {
    const thrown = explained(error);
    if (thrown instanceof CommanderError) finish(thrown.exitCode === 0 ? EXIT.ok : EXIT.badUsage);
    else if (thrown instanceof UsageError || thrown instanceof Interrupted) {
      (await import('./print-error.js')).printError(thrown.message);
      finish(thrown instanceof Interrupted ? thrown.exitCode : EXIT.badUsage);
    } else throw thrown;
  }
}
