// A running browser. Its one tab holds a frame per agent. Each frame is another site, and so gets a fresh process.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { WebSocket } from 'ws';
import { endProcessTree } from '../../../support/process-tree.js';
import { Failure } from '../../agent/protocol.js';
import { removeScratchFolder } from '../process/scratch-folder.js';
import type { Watchdog } from '../process/watchdog.js';
import type { BrowserProgram } from './find-browser.js';
import { type GraphRules, ModuleGraph } from './modules/module-graph.js';
import { pageProcessesOf } from './page-processes.js';
import { type Site, SiteServer } from './server.js';
import { startUpOf } from './start-up.js';

/** The frames lie on top of each other, since a browser slows the timers of a frame that is out of sight. */
const TAB_HTML = `<!doctype html><link rel="icon" href="data:,">
<style>iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0 }</style>
<body><script>
const socket = new WebSocket('ws://' + location.host + '/');
socket.onopen = async () => {
  const brands = (await navigator.userAgentData?.getHighEntropyValues(['fullVersionList']))?.fullVersionList;
  const chromium = brands?.find(({ brand }) => brand === 'Chromium')?.version;
  socket.send(chromium ?? /(?:Firefox|Chrome)\\/(\\S+)/.exec(navigator.userAgent)[1]);
};
socket.onmessage = ({ data: src }) => {
  const open = document.getElementById(src);
  if (open) return open.remove();
  document.body.append(Object.assign(document.createElement('iframe'), { src, id: src, allow: 'cross-origin-isolated' }));
};
</script>`;

/**
 * The most attempts to open a frame. A starting browser opens processes for its own pages. If one starts together with
 * the frame's process, the two cannot be told apart, so the frame is opened again.
 */
const MOST_OPENINGS = 8;
const KEPT_STDERR_CHARACTERS = 500;

/** One start of the browser's program. */
interface Session {
  pid: number;
  tab: WebSocket;
  version: string;
  /** Rejects when the program has ended. */
  lost: Promise<never>;
}

/** A page that has connected. */
export interface Frame {
  socket: WebSocket;
  /** Undefined where the system does not list processes. */
  pid?: number;
  version: string;
  close(): void;
}

/** One browser of a run. It starts with its first frame, and again if it has crashed. */
export class Browser {
  readonly program: BrowserProgram;
  readonly scratchFolder: string;
  /** Resolves once the program is gone. */
  ended: Promise<unknown> = Promise.resolve();
  private readonly watchdog: Watchdog;
  private readonly server = new SiteServer();
  private readonly listening = this.server.listen();
  private readonly graphs = new Map<string, ModuleGraph>();
  private child?: ChildProcess;
  private session?: Promise<Session>;
  private openings: Promise<unknown> = Promise.resolve();
  private hasBeenEnded = false;

  constructor(program: BrowserProgram, scratchFolder: string, watchdog: Watchdog) {
    this.program = program;
    this.scratchFolder = scratchFolder;
    this.watchdog = watchdog;
  }

  /**
   * The module graph for a file. Our own suites share one. Another tool's file has its own, since the tool's
   * configuration changes the modules.
   */
  graphFor(file = '', rules?: () => GraphRules): ModuleGraph {
    const graph = this.graphs.get(file) ?? new ModuleGraph(rules?.(), this.graphs.get(''));
    this.graphs.set(file, graph);
    return graph;
  }

  /** Frames open one at a time, so that the one new process is the frame's. */
  openFrame(site: Site): Promise<Frame> {
    const opening = this.openings.then(() => this.openAlone(site));
    this.openings = opening.catch(() => {});
    return opening;
  }

  /** Ends the program. A later frame starts it again. */
  stop(): void {
    if (this.child?.pid !== undefined) endProcessTree(this.child.pid, true);
  }

  end(): void {
    this.hasBeenEnded = true;
    this.stop();
    this.listening.then(() => this.server.close());
  }

  private async openAlone(site: Site): Promise<Frame> {
    this.session ??= this.start();
    const { pid: browserPid, tab, version, lost } = await this.session;
    for (let count = 0; count < MOST_OPENINGS; count++) {
      const before = pageProcessesOf(browserPid);
      const opened = this.server.open(site);
      tab.send(opened.url.href);
      const socket = await Promise.race([opened.socket, lost]);
      const added = before && pageProcessesOf(browserPid)?.filter((pid) => !before.includes(pid));
      const close = () => {
        tab.send(opened.url.href);
        opened.close();
      };
      if (!added || added.length === 1) return { socket, pid: added?.[0], version, close };
      close();
    }
    throw new Failure('error', 'the browser does not give each page a process of its own');
  }

  private async start(): Promise<Session> {
    await this.listening;
    if (this.hasBeenEnded) throw new Failure('error', 'the browser has been ended');
    const site = this.server.open({ html: TAB_HTML });
    const { args, cwd, variables } = startUpOf(
      this.program,
      mkdtempSync(join(this.scratchFolder, 'b')),
      site.url,
    );
    const child = spawn(this.program.path, args, {
      stdio: ['ignore', 'ignore', 'pipe'],
      cwd,
      env: { ...process.env, ...variables },
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    this.child = child;
    this.watchdog.watch(child);
    let lastWords = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      lastWords = (lastWords + text).slice(-KEPT_STDERR_CHARACTERS);
    });
    const lost = once(child, 'exit')
      .then(
        ([code, signal]) =>
          `the browser ended with ${signal ?? `exit code ${code}`}${lastWords.trim() && `: ${lastWords.trim()}`}`,
        ({ message }) => `the browser cannot be started: ${message}`,
      )
      .then((cause) => {
        if (child.pid !== undefined) endProcessTree(child.pid, false);
        child.stderr.destroy();
        site.close();
        removeScratchFolder(cwd);
        [this.child, this.session] = [undefined, undefined];
        throw new Failure('error', cause);
      });
    this.ended = lost.catch(() => {});
    const tab = await Promise.race([site.socket, lost]);
    const [version] = await Promise.race([once(tab, 'message'), lost]);
    return { pid: Number(child.pid), tab, version: String(version), lost };
  }
}
