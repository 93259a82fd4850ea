// A host is a place where stages run. The engine knows nothing else of the outside, so tests pass in a simulated one.
import type { Turn } from '../../analysis/rounds/turn.js';
import type { MetricName, Reading } from '../../record/schema.js';
import type { Random } from '../../seeded-random.js';
import type { TurnPlan } from '../agent/protocol.js';
import type { StageRun } from './stage-run.js';

/** What a fresh process took to get its first answer. */
export interface ColdStart {
  setupMs: number | null;
  firstCallMs: number;
  peakMemoryMb: number;
}

/** A fresh process of one stage. Each request rejects with a `Failure` if the stage is at fault. */
export interface StageProcess {
  readonly isPinned: boolean;
  /** Waits for the process to start, and to make its input. The seed chooses the place of its machine code. */
  open(layoutSeed?: number): Promise<void>;
  /** Sets the stage up, calls it once and checks the answer. */
  callFirst(): Promise<ColdStart>;
  /** Makes calls for a while, and checks their answers. */
  takeTurn(plan: TurnPlan): Promise<Turn>;
  /** Follows the last turn. The reading is empty where the host cannot tell. */
  read(metric: MetricName): Promise<Reading>;
  /** Tears the stage down. */
  close(): Promise<{ peakMemoryMb: number | null }>;
  /** Ends the process, whatever it is doing. */
  end(): Promise<void>;
}

/** The place where one case is measured. */
export interface Host<Process extends StageProcess = StageProcess> {
  readonly random: Random;
  /** One core per lane. A lane holds whole rounds, one after the other. */
  readonly cores: readonly number[];
  /** The memory that all lanes together may take. */
  readonly memoryMb: number;
  nowMs(): number;
  /** Starts a process on one core, or without `core` on all of them. */
  start(stageRun: StageRun, core?: number): Process;
}
