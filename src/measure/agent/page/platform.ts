// The platform of a browser's page. Importing this module puts it to use.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { uneval } from 'devalue';
import { type Platform, usePlatform } from '../platform.js';
import { STACK_MARKS } from './protocol.js';

const LONGEST_MESSAGE = 2000;
/** The memory of a small page in either browser. A page cannot read its own, and this only sets the lanes. */
const USUAL_MEMORY_MB = 150;

// Taken before any stage loads, since a stage may install fake timers.
const later = setTimeout.bind(globalThis);
const wallNowMs = performance.now.bind(performance);

/** Unlike a timer, a message is not held back for 4 ms. */
const tasks = new MessageChannel();
const waiting: (() => void)[] = [];
tasks.port1.onmessage = () => waiting.shift()?.();

const proxies = new WeakSet<object>();

/**
 * Records each new proxy, since a page has no other way to tell one. That costs time, so timed pages do not call this.
 */
export function noteProxies(): void {
  globalThis.Proxy = new Proxy(Proxy, {
    construct(Original, [target, handler]) {
      const proxy = new Original(target, handler);
      proxies.add(proxy);
      return proxy;
    },
  });
}

function isA<Kind>(...classes: (abstract new (...args: never[]) => unknown)[]) {
  return (value: unknown): value is Kind => classes.some((each) => value instanceof each);
}

const kinds: Platform['kinds'] = {
  isMap: isA(Map),
  isSet: isA(Set),
  isDate: isA(Date),
  isRegExp: isA(RegExp),
  isNativeError: isA(Error),
  isTypedArray: isA(Object.getPrototypeOf(Uint8Array)),
  isAnyArrayBuffer: isA(ArrayBuffer, SharedArrayBuffer),
  isSharedArrayBuffer: isA(SharedArrayBuffer),
  isBoxedPrimitive: isA(Number, String, Boolean, BigInt as never, Symbol as never),
  isProxy: (value) => proxies.has(value as object),
};

function preview(value: unknown): string {
  try {
    return uneval(value).slice(0, 300);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

function describeError(thrown: unknown): string {
  if (!(thrown instanceof Error)) return preview(thrown);
  const frames = thrown.stack?.match(/http:\/\/[^\s)]+:\d+:\d+/g) ?? [];
  return `${thrown.name}: ${thrown.message}`.slice(0, LONGEST_MESSAGE) + STACK_MARKS.join(frames.join(' '));
}

usePlatform({
  wallNowMs,
  // Where the system tells a thread's time, the main process takes the waits out of each turn.
  cpuNowMs: wallNowMs,
  threadTimes: () => undefined,
  runtimeThreadTimes: () => ({ ranMs: 0, queuedMs: 0 }),
  writeCount: () => 0,
  nextTask: () =>
    new Promise((resolve) => {
      waiting.push(resolve);
      tasks.port2.postMessage(null);
    }),
  yieldsInTurn: false,
  sleep: (ms) => new Promise((resolve) => later(resolve, ms)),
  peakMemoryMb: () => USUAL_MEMORY_MB,
  sha256() {
    const hash = sha256.create();
    return {
      update: (data) => hash.update(typeof data === 'string' ? utf8ToBytes(data) : data),
      digest: () => bytesToHex(hash.digest()),
    };
  },
  kinds,
  haveSameBytes(one, other) {
    for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
    return one.length === other.length;
  },
  preview,
  describeError,
});
