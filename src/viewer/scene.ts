/** What the server sends and the page draws. Every string in it is text, never markup. */
import type { Link } from '../query/export/links.js';
import type { Layout } from './place.js';

/** Something that the user can go to. */
export interface Entry {
  /** The `at` of its place. */
  id: string;
  label: string;
  /** A symbol's kind, `package` or `folder`. */
  kind: string;
  detail?: string;
}

export interface SceneNode extends Entry {
  /** Decides its size, against the others of its scene. */
  rank: number;
  /** The label without what `detail` says, where both are shown. */
  name?: string;
  /** What the scene is about. */
  isFocus?: boolean;
  canOpen?: boolean;
  /** In a scene of `columns`, from the left. */
  column?: number;
}

export interface SceneLink extends Link {
  /** Drawn only while one of its ends is pointed at. */
  isWeak?: boolean;
}

export interface Row extends Entry {
  /** Lines of source that concern it. */
  quotes?: { line: number; text: string }[];
  indent?: number;
  /** It lies in a file that has no scene. */
  isPlain?: boolean;
}

export interface Section {
  title: string;
  rows: Row[];
  /** How many there are, with those that were cut. */
  total: number;
}

/** A name in the source that leads to its declaration. */
export interface Reference {
  line: number;
  col: number;
  length: number;
  to: string;
}

export interface Source {
  file: string;
  language: string;
  firstLine: number;
  lines: string[];
  references: Reference[];
  /** How many further lines were cut. */
  omitted: number;
}

export interface Drawing {
  nodes: SceneNode[];
  links: SceneLink[];
  /** How many nodes there are, with those beyond the limit. */
  total: number;
  /** All kinds that occur, the hidden ones too. */
  kinds: string[];
}

export interface Scene extends Drawing {
  subject: Entry;
  /** From the root to the subject's container. */
  trail: Entry[];
  layout: Layout;
  /** What the flat layout must keep: users to the left of a `fan`'s centre, each link of `chains` clear, or `columns`. */
  shape?: 'fan' | 'chains' | 'columns';
  /** What an arrow means. */
  caption: string;
  signature?: string;
  doc?: string;
  source?: Source;
  sections: Section[];
  /** Whether nothing could add to the users or paths that are shown. */
  complete?: boolean;
  notes: string[];
  /** What is amiss with the index as a whole. */
  faults?: string[];
}
