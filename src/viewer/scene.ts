/** What the server sends and the page draws. Every string in it is text, never markup. */
import type { Arrow } from '../query/export/arrows.js';
import type { Layout, Place } from './place.js';

/** Something that the user can go to. */
export interface Entry {
  /** The `at` of its place, unless it has a `place`. */
  id: string;
  label: string;
  /** A symbol's kind, `package` or `folder`. */
  kind: string;
  detail?: string;
  /** The line of a symbol's name. */
  line?: number;
  /** What tells it from the others of its label. */
  distinction?: string;
  place?: Partial<Place>;
}

export interface SceneNode extends Entry {
  /** Decides its size, against the others of its scene. */
  rank: number;
  /** The label without what `detail` says, where both are shown. */
  name?: string;
  /** What the scene is about. */
  isFocus?: boolean;
  canOpen?: boolean;
  /** Its column from the left, or its band from the top. */
  lane?: number;
  /** Its number among steps that run in order. */
  order?: number;
  isConditional?: boolean;
}

export interface SceneLink extends Arrow {
  /** Drawn only while one of its ends is pointed at. */
  isWeak?: boolean;
}

export interface Row extends Entry {
  /** Lines of source that concern it. */
  quotes?: { line: number; text: string; place?: Partial<Place> }[];
  /** How it is reached, or why it is listed. */
  way?: string;
  indent?: number;
  /** It lies in a file that has no scene. */
  isPlain?: boolean;
}

export interface Section {
  title: string;
  rows: Row[];
  /** How many there are, with those that were cut. */
  total: number;
  isFolded?: boolean;
  /** It lists what may add to the picture. */
  isDoubt?: boolean;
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
  /** How many lines were cut before these, and after them. */
  omitted: [before: number, after: number];
}

export interface Drawing {
  nodes: SceneNode[];
  links: SceneLink[];
  /** How many nodes there are, with those beyond the limit. */
  total: number;
  /** The `limit` that shows more. */
  moreLimit: number;
  /** All kinds that can be filtered, the hidden ones too. */
  kinds: string[];
}

export interface Scene extends Drawing {
  subject: Entry;
  /** From the root to the subject's container. */
  trail: Entry[];
  layout: Layout;
  /**
   * What the flat layout must keep: users to the left of a `fan`'s centre, each link of `chains` clear, or the nodes'
   * lanes. `bands` have their titles beside them, and `shelves` above.
   */
  shape?: 'fan' | 'chains' | 'columns' | 'bands' | 'shelves';
  /** The title of each lane. */
  bands?: string[];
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
