import type { Progress } from '../measure/progress.js';
import type { RunRecord, SuiteEntry } from '../record/schema.js';
import { formatDuration, printable } from '../report/format.js';
import { suiteText } from '../report/terminal/suite-text.js';
import { Terminal } from '../report/terminal/terminal.js';
import type { Line, Table } from '../report/view/table.js';
import { printError } from './print-error.js';
import { StatusLine } from './status-line.js';
import { verbosity } from './verbosity.js';

const SECONDS_BETWEEN_PLAIN_LINES = 60;

function describe({
  suite,
  case: caseName,
  caseNumber,
  cases,
  purpose,
  round,
  rounds,
  secondsLeft,
}: Progress): string {
  const unit = purpose === 'count' ? 'counting instructions, process' : 'round';
  const step = rounds === undefined ? 'checking' : `${unit} ${round + 1} of ${rounds}`;
  return printable(
    `[${caseNumber}/${cases}] ${suite} / ${caseName}: ${purpose === 'confirm' ? 'measuring again, ' : ''}${step}, about ${formatDuration(secondsLeft)} left`,
  );
}

/** A command's human-readable output. Progress goes to standard error, and with `--json` so does the rest. */
export class Screen {
  private readonly stream: NodeJS.WriteStream;
  private readonly terminal: Terminal;
  private readonly statusLine = new StatusLine(SECONDS_BETWEEN_PLAIN_LINES);
  private suiteInProgress?: string;

  constructor(isJson = false) {
    this.stream = isJson ? process.stderr : process.stdout;
    this.terminal = new Terminal(this.stream, verbosity.isVerbose);
  }

  /** Called between rounds only, so that drawing never competes with a timed call. */
  readonly progress = (progress: Progress): void => {
    this.statusLine.show(describe(progress), progress.suite !== this.suiteInProgress);
    this.suiteInProgress = progress.suite;
  };

  status(text: string): void {
    this.clearProgress();
    printError(printable(text));
  }

  /** Whether lines can be redrawn. */
  get isLive(): boolean {
    return this.statusLine.isLive;
  }

  live(lines: readonly Line[]): void {
    this.statusLine.redraw(lines.flatMap((line) => this.terminal.line(line)).join('\n'));
  }

  clearProgress(): void {
    this.statusLine.clear();
  }

  line(line: Line): void {
    this.write(this.terminal.line(line));
  }

  /** Prints shell commands without wrapping, so that they can be copied. */
  commands(lead: string, commands: readonly string[]): void {
    if (commands.length > 0) this.write([lead, ...commands.map((command) => `  ${printable(command)}`), '']);
  }

  table(table: Table): void {
    this.write(this.terminal.table(table));
  }

  suite(record: RunRecord, suite: SuiteEntry): void {
    this.write(suiteText(this.terminal, record, suite));
  }

  private write(lines: readonly string[]): void {
    this.clearProgress();
    this.stream.write(lines.map((line) => `${line}\n`).join(''));
  }
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 1)}\n`);
}
