import { watchJob } from '../../actions/version-jobs.js';
import { firstFew } from '../../report/format.js';
import { type AttemptLine, attemptLines } from '../../report/view/conclusions/attempt-lines.js';
import { plain } from '../../report/view/table.js';
import { EXIT } from '../exit-codes.js';
import { withProcessOwner } from '../interrupt.js';
import { type SuiteOptions, settingsOf } from '../options.js';
import { Screen } from '../screen.js';
import { conclude } from './conclude.js';

/** An attempt's readings, redrawn in a terminal. A pipe gets a line whenever a verdict changes, and at the end. */
class Readings {
  private readonly screen: Screen;
  private lines: AttemptLine[] = [];
  private readonly printed = new Map<string, AttemptLine>();

  constructor(screen: Screen) {
    this.screen = screen;
  }

  show(lines: AttemptLine[]): void {
    this.lines = lines;
    if (this.screen.isLive) this.screen.live(lines);
    else this.print((line) => line.standing !== '' && line.standing !== this.printed.get(line.key)?.standing);
  }

  /** Prints the final readings as permanent lines, and resets for the next attempt. */
  finish(): void {
    this.print((line) => line.text !== this.printed.get(line.key)?.text);
    this.lines = [];
    this.printed.clear();
  }

  private print(isDue: (line: AttemptLine) => boolean): void {
    for (const line of this.lines.filter(isDue)) {
      this.screen.line(line);
      this.printed.set(line.key, line);
    }
  }
}

/** Ctrl-C is the normal end of `watch`, so the exit code comes from the results and not from the signal. */
export function watch(
  suites: string[],
  options: SuiteOptions & { out: string; build?: string },
): Promise<number> {
  const screen = new Screen(options.json);
  const readings = new Readings(screen);
  const { out, build } = options;
  const request = { suites, filters: options, settings: settingsOf(options), out, build };
  return withProcessOwner(async (owner) => {
    const { record, output } = await watchJob(owner, request, {
      onStatus: (text) => screen.status(text),
      onAttempt(name, changed) {
        readings.finish();
        screen.line(plain(`${name}: ${changed.length > 0 ? firstFew(changed) : 'the code as it is now'}`));
      },
      onProblem(message) {
        for (const text of message.split('\n')) screen.line({ text: `  ${text}`, tone: 'bad' });
      },
      onReading: (name, soFar) => readings.show(attemptLines(soFar, name)),
      onRest(hasMeasured) {
        readings.finish();
        const lead = hasMeasured ? '' : 'No stage runs what has changed. ';
        screen.line(plain(`  ${lead}Watching for a save. Ctrl-C writes the report.`));
      },
    });
    readings.finish();
    if (!record) return EXIT.ok;
    screen.line(plain());
    for (const suite of record.suites) screen.suite(record, suite);
    return conclude([record], output, screen, options);
  });
}
