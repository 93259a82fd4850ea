// Serves sites on loopback. Each site has a random name under `localhost`, which no other page can guess, and which
// gets a process of its own from the browser.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { WebSocket } from 'ws';

/** The headers of cross-origin isolation, for which a browser gives a page a fine clock and shared memory. */
const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  // The stages' pages are frames of another site.
  'Cross-Origin-Resource-Policy': 'cross-origin',
  'Referrer-Policy': 'no-referrer',
};

/** The body of a response. */
export interface Content {
  type: string;
  body: string | Uint8Array;
}

/** One page, with what it may load. */
export interface Site {
  html: string;
  /** `destination` is what the browser wants the content for, such as `script`. */
  contentAt?(url: URL, destination?: string): Promise<Content | undefined>;
}

/** A site that is being served. */
interface OpenSite {
  url: URL;
  /** The first connection from its page. No second one is taken. */
  socket: Promise<WebSocket>;
  close(): void;
}

/** The server of one browser. */
export class SiteServer {
  private readonly sites = new Map<string | undefined, Site & { accept?(socket: WebSocket): void }>();
  private readonly server = createServer(async (request, response) => {
    const content = await this.contentFor(request).catch(() => undefined);
    if (content) response.writeHead(200, { ...HEADERS, 'Content-Type': content.type }).end(content.body);
    else response.writeHead(404).end();
  });

  async listen(): Promise<void> {
    const { WebSocketServer } = await import('ws');
    const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: 0 });
    this.server.on('upgrade', (request, socket, head) => {
      const site = this.sites.get(request.headers.host);
      const accept = site?.accept;
      if (!accept) return socket.destroy();
      site.accept = undefined;
      // A broken connection is reported by the closing that goes with it.
      sockets.handleUpgrade(request, socket, head, (opened) => accept(opened.on('error', () => {})));
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
  }

  open(site: Site): OpenSite {
    const { port } = this.server.address() as AddressInfo;
    const url = new URL(`http://s${randomBytes(16).toString('hex')}.localhost:${port}/`);
    const socket = new Promise<WebSocket>((accept) => this.sites.set(url.host, { ...site, accept }));
    const close = () => {
      this.sites.delete(url.host);
      socket.then((opened) => opened.terminate());
    };
    return { url, socket, close };
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async contentFor({ headers, url }: IncomingMessage): Promise<Content | undefined> {
    const site = this.sites.get(headers.host);
    if (site && url === '/') return { type: 'text/html; charset=utf-8', body: site.html };
    return site?.contentAt?.(
      new URL(String(url), `http://${headers.host}`),
      String(headers['sec-fetch-dest']),
    );
  }
}
