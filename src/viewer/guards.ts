import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Any port, so that a forwarded one works. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

/** The graph library sets styles from script; nothing else is inline, and nothing comes from elsewhere. */
export const SAFETY_HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/** Why a request is refused. Any site that the user visits can make the browser call a port on loopback. */
export function refusalOf({ headers }: IncomingMessage): string | undefined {
  const { host = '', origin, 'sec-fetch-site': site = 'none', 'sec-fetch-mode': mode } = headers;
  if (!LOOPBACK_HOST.test(host)) return 'Foreign Host: open the page as 127.0.0.1 or localhost.';
  if (origin !== undefined && origin !== `http://${host}`) return 'Foreign Origin: only the page itself may ask.';
  const isOwn = site === 'none' || site === 'same-origin' || mode === 'navigate';
  return isOwn ? undefined : 'Foreign site: only the page itself may ask.';
}

/** Any user of the machine can call the port, so data is only for the holder of the printed address. */
export function holdsToken(url: URL, token: string): boolean {
  const [given, wanted] = [Buffer.from(url.searchParams.get('token') ?? ''), Buffer.from(token)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
