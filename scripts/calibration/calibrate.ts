// Counts false alarms and found slowdowns on three kinds of work, for stagebench and for plain tinybench.
// A row takes about four minutes. --work and --tool choose rows, and --busy keeps the other core at work.
// --runtime names a browser or another runtime, and `--fourfold N` adds N runs against four times the work.
import { parseArgs } from 'node:util';
import { formatPercent } from '../../src/report/format.js';
import { median } from '../../src/statistics/averages.js';
import { besideThisFile, jsonOf, keepCoreBusy, printTable, runStagebench } from './programs.js';
import { type Variant, WORK } from './work.js';

/** What one run says about a pair of stages. */
interface Trial {
  verdict: string;
  speedup: { estimate: number; high: number | null };
}

const TOOLS: Record<string, (kind: string, variant: Variant, seed: number) => Trial> = {
  stagebench(kind, variant, seed) {
    const stages = ['--case', kind, '--stage', `${kind}-original`, '--stage', `${kind}-${variant}`];
    const flags = [
      '--budget',
      options.budget,
      '--seed',
      String(seed),
      ...(options.runtime ? ['--runtime', options.runtime] : []),
    ];
    const suite = besideThisFile('./pair.suite.js');
    return runStagebench([suite, ...stages, ...flags]).record.comparisons[0];
  },
  tinybench: (kind, variant) =>
    jsonOf([besideThisFile('./plain-tinybench.js'), kind, variant, options.budget]),
};

const { values: options } = parseArgs({
  options: {
    work: { type: 'string', multiple: true, default: Object.keys(WORK) },
    tool: { type: 'string', multiple: true, default: ['stagebench', 'tinybench'] },
    budget: { type: 'string', default: '5' },
    identical: { type: 'string', default: '40' },
    planted: { type: 'string', default: '10' },
    fourfold: { type: 'string', default: '0' },
    runtime: { type: 'string' },
    busy: { type: 'boolean', default: false },
  },
});

function calibrate(kind: string, tool: string): string[] {
  const trials = (variant: Variant) =>
    Array.from({ length: WORK[kind][variant] ? Number(options[variant]) : 0 }, (_, seed) =>
      TOOLS[tool](kind, variant, seed),
    );
  const share = (all: Trial[], ...verdicts: string[]) =>
    `${all.filter(({ verdict }) => verdicts.includes(verdict)).length} of ${all.length}`;
  const [identical, planted] = [trials('identical'), trials('planted')];
  const widths = identical.map(
    ({ speedup }) => (speedup.high ?? Number.POSITIVE_INFINITY) / speedup.estimate,
  );
  const slowdown = 1 / median(planted.map(({ speedup }) => speedup.estimate));
  const fourfold = trials('fourfold').map(({ speedup }) => (1 / speedup.estimate).toFixed(2));
  const cells = [
    kind,
    tool,
    share(identical, 'faster', 'slower'),
    `±${formatPercent(median(widths))}`,
    ...(planted.length > 0 ? [share(planted, 'slower'), formatPercent(slowdown)] : ['', '']),
    fourfold.join(', '),
  ];
  console.error(cells.join(', '));
  return cells;
}

const busy = options.busy ? keepCoreBusy() : undefined;
try {
  printTable(
    ['Work', 'Tool', 'False alarms', 'Median interval', 'Finds +5%', 'Reads +5% as', 'Reads 4× as'],
    options.work.flatMap((kind) => options.tool.map((tool) => calibrate(kind, tool))),
  );
} finally {
  busy?.kill();
}
