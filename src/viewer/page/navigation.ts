import { formatPlace, parsePlace, type Place } from '../place.js';
import type { Entry } from '../scene.js';

export function currentPlace(): Place {
  return parsePlace(location.hash.slice(1));
}

/** A link to another subject. The filters and the layout go along. */
export function hrefTo(destination: Partial<Place>): string {
  const { tests, hide, layout } = currentPlace();
  return `#${formatPlace({ ...destination, tests, hide, layout })}`;
}

export function hrefOf({ id, place }: Entry): string {
  return hrefTo(place ?? { at: id });
}

/** A link to the same subject, seen differently. */
export function hrefWith(changes: Partial<Place>): string {
  return `#${formatPlace({ ...currentPlace(), ...changes })}`;
}

export function go(href: string): void {
  location.hash = href;
}

export function toggled(list: readonly string[], entry: string): string[] {
  return list.includes(entry) ? list.filter((other) => other !== entry) : [...list, entry];
}

export function toggleOpen(id: string): void {
  go(hrefWith({ open: toggled(currentPlace().open, id) }));
}

/** Throws the server's own words for what went wrong. */
export async function request<Result>(path: string, signal: AbortSignal): Promise<Result> {
  const url = new URL(path, location.href);
  url.searchParams.set('token', new URLSearchParams(location.search).get('token') ?? '');
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error('The server does not answer. Start it again with: trigpoint view');
  });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body as Result;
}
