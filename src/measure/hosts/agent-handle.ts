import type { Argument, Method, RequestMessage, Response } from '../agent/node/requests.js';
import { Failure } from '../agent/protocol.js';
import { readReply } from './process/replies.js';

const START_LIMIT: TimeLimit = { ms: 60_000, complaint: 'the process did not start within 60 s' };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** How long a request may take, and what to say if it takes longer. */
export interface TimeLimit {
  ms: number;
  complaint: string;
}

/** The main process's handle on one agent. After a failure, every request fails in the same way. */
export abstract class AgentHandle {
  /** Resolves once the agent's process is gone. */
  abstract readonly ended: Promise<void>;
  hasPrinted = false;
  /** The id of the agent's process, if known. */
  pid?: number;
  protected failure?: Error;
  private send?: (message: RequestMessage) => void;
  private waiting?: { resolve(response: unknown): void; reject(reason: unknown): void };
  private lastMethod?: Method;

  get hasBeenEnded(): boolean {
    return this.failure !== undefined;
  }

  async started(): Promise<void> {
    if (!this.send) await this.nextEvent(START_LIMIT);
  }

  async request<M extends Method>(method: M, argument: Argument<M>, limit: TimeLimit): Promise<Response<M>> {
    await this.started();
    const response = this.nextEvent(limit);
    this.lastMethod = method;
    if (!this.failure) this.send?.({ method, argument });
    return (await response) as Response<M>;
  }

  /** Ends the process and its children at once. A request that is under way fails for this reason. */
  end(reason: Error = new Error('the process has been ended')): void {
    if (this.failure) return;
    this.failure = reason;
    this.release(reason);
    this.waiting?.reject(reason);
  }

  /** Ends the process. An implementation may reword the reason. */
  protected abstract release(reason: Error): void;

  protected connect(send: (message: RequestMessage) => void): void {
    this.send = send;
    this.waiting?.resolve(undefined);
  }

  protected receive(message: unknown): void {
    const reply = readReply(this.lastMethod, message);
    if (reply instanceof Failure) this.end(reply);
    else this.waiting?.resolve(reply.response);
  }

  private async nextEvent(limit: TimeLimit): Promise<unknown> {
    if (this.failure) throw this.failure;
    const expire = () => this.end(new Failure('timeout', limit.complaint));
    const timer = setTimeout(expire, Math.min(limit.ms, LONGEST_TIMER_MS));
    try {
      return await new Promise((resolve, reject) => {
        this.waiting = { resolve, reject };
      });
    } finally {
      clearTimeout(timer);
      this.waiting = undefined;
    }
  }
}
