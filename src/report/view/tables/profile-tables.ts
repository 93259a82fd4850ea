import { functionChanges } from '../../../analysis/profile-changes.js';
import type { Deoptimization, Profile } from '../../../record/schema.js';
import { sum } from '../../../statistics/averages.js';
import { formatBytes, formatCount, formatShare, formatTime, plural } from '../../format.js';
import type { Line, Table } from '../table.js';

const SHOWN = { functions: 10, lines: 6, allocators: 3, deoptimizations: 5, changesEachWay: 7 };

export function placeOf({ file, line }: { file: string; line: number | null }): string {
  return line === null ? file : `${file}:${line}`;
}

function deoptimizationNotes(all: readonly Deoptimization[]): Line[] {
  const count = sum(all.map((each) => each.count));
  const whenWarm = sum(all.map((each) => each.countWhenWarm));
  if (count === 0) return [{ text: 'Deoptimizations: none.', tone: 'plain' }];
  return [
    { text: `Deoptimizations: ${count - whenWarm} while warming up, ${whenWarm} after.`, tone: 'plain' },
    ...all.slice(0, SHOWN.deoptimizations).map(
      (each): Line => ({
        text: `${each.count}× at ${placeOf(each)}: ${each.reason}${each.countWhenWarm > 0 ? ` (${each.countWhenWarm} when warm)` : ''}`,
        tone: each.countWhenWarm > 1 ? 'doubt' : 'quiet',
      }),
    ),
  ];
}

export function profileTable(profile: Profile, isParallel: boolean): Table {
  const { functions, gcShare, bytesPerCall, bufferBytesPerCall } = profile;
  const allocators = functions
    .filter((each) => each.bytesPerCall > 0)
    .sort((a, b) => b.bytesPerCall - a.bytesPerCall)
    .slice(0, SHOWN.allocators);
  const buffers =
    bufferBytesPerCall > 0 ? `, and at least ${formatBytes(bufferBytesPerCall)} of buffers` : '';
  const facts = [
    `Garbage collection: ${formatShare(gcShare)} of the time.`,
    `Allocation per call: ${formatBytes(bytesPerCall)} on the heap${buffers}.`,
    ...(isParallel ? ['Only the main thread was profiled.'] : []),
  ];
  return {
    title: `Profile of ${profile.suite} / ${profile.case} / ${profile.stage}`,
    subtitle: `${formatCount(profile.samples)} samples of ${plural(profile.calls, 'warm call')}, ${formatTime(profile.profiledMs)} each under the profiler`,
    columns: ['function', 'own time', 'with callees', 'allocates', 'place'].map((title, index) => ({
      title,
      isNumeric: index > 0 && index < 4,
    })),
    rows: functions
      .filter((each, place) => place < SHOWN.functions || allocators.includes(each))
      .map((each) => ({
        cells: [
          each.name,
          formatShare(each.selfShare),
          formatShare(each.totalShare),
          each.bytesPerCall > 0 ? formatBytes(each.bytesPerCall) : '',
          placeOf(each),
        ],
        tone: 'quiet',
      })),
    notes: [
      ...facts.map((text): Line => ({ text, tone: 'plain' })),
      ...deoptimizationNotes(profile.deoptimizations),
    ],
  };
}

/** The table of the hottest lines. None where V8 reports no lines, as for WebAssembly. */
export function lineTables({ lines, stage }: Profile): Table[] {
  const table: Table = {
    title: `Hottest lines of ${stage}`,
    subtitle: 'without the functions that they call',
    columns: ['line', 'own time', 'source'].map((title, index) => ({ title, isNumeric: index === 1 })),
    rows: lines
      .slice(0, SHOWN.lines)
      .map((each) => ({ cells: [placeOf(each), formatShare(each.selfShare), each.text], tone: 'plain' })),
    notes: [],
  };
  return lines.length > 0 ? [table] : [];
}

export function changesTable(before: Profile, after: Profile): Table {
  const changes = functionChanges(before, after);
  const gains = changes.filter(({ savedMs }) => savedMs > 0).slice(0, SHOWN.changesEachWay);
  const losses = changes.filter(({ savedMs }) => savedMs < 0).slice(0, SHOWN.changesEachWay);
  const whole = { name: '(all)', beforeMs: before.profiledMs, afterMs: after.profiledMs };
  const time = (ms: number | null) => (ms ? formatTime(ms) : '–');
  return {
    title: `From ${before.stage} to ${after.stage}`,
    subtitle: "each function's own time per call of the stage, matched by name",
    columns: ['function', before.stage, after.stage, 'change'].map((title, index) => ({
      title,
      isNumeric: index > 0,
    })),
    rows: [...gains, ...losses, { ...whole, savedMs: whole.beforeMs - whole.afterMs }].map((change) => ({
      cells: [
        change.name,
        time(change.beforeMs),
        time(change.afterMs),
        `${change.savedMs > 0 ? 'saves' : 'costs'} ${formatTime(Math.abs(change.savedMs))}`,
      ],
      tone: change.savedMs > 0 ? 'good' : 'doubt',
    })),
    notes: [
      {
        text: 'These times are from under the profiler, and have no intervals: run gives the verdict.',
        tone: 'plain',
      },
    ],
  };
}
