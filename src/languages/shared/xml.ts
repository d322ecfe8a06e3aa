import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { ModuleHost } from '../../model/language.js';

export type { XmlElement };

/** The root element of a manifest. One that is not well-formed gives nothing, and adds a note. */
export function readXml(host: ModuleHost, path: string, notes: Set<string>): XmlElement | undefined {
  const text = host.read(path);
  if (text === undefined) return undefined;
  try {
    return parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root ?? undefined;
  } catch (error) {
    notes.add(`${path} is not well-formed XML: ${(error as Error).message.split('\n')[0]}`);
    return undefined;
  }
}

/** The elements that a path of tag names leads to. */
export function elementsAt(root: XmlElement | undefined, ...path: string[]): XmlElement[] {
  let elements = root ? [root] : [];
  for (const name of path) {
    elements = elements
      .flatMap((element) => element.children)
      .filter((child): child is XmlElement => child instanceof XmlElement && child.name === name);
  }
  return elements;
}

export function textAt(root: XmlElement | undefined, ...path: string[]): string | undefined {
  return elementsAt(root, ...path)[0]?.text.trim();
}
