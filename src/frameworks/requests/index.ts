import type { Framework, Request } from '../framework.js';
import { requestCalls } from './observer.js';
import type { RequestFindings } from './observer.js';

/** Calls of `fetch`, axios and their like, which the route table links to the routes that they reach. */
export const requests: Framework<RequestFindings> = {
  observer: requestCalls,
  assemble(findings) {
    const all = [...findings.values()];
    const senders = new Map(all.flatMap((found) => found.senders).map((sender) => [sender.id, sender]));
    const indirect = all
      .flatMap((found) => found.passed)
      .flatMap(({ callee, url, method, at }): Request[] => {
        const sender = senders.get(callee);
        return sender ? [{ url: sender.base + url, method: sender.method ?? method, at }] : [];
      });
    return { requests: [...all.flatMap((found) => found.requests), ...indirect] };
  },
};
