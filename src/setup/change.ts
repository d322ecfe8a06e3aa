import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../model/errors.js';
import { missingFolders, readText, removeIfEmpty, writeAtomically } from './files.js';
import { Uneditable, type Edit } from './formats/edit.js';
import { isUntouchedSince, receiptFor, undone, type Receipt, type Receipts } from './receipts.js';

/** A file in which Trigpoint has, or can have, a part. */
export interface Target {
  /** Its real path. */
  file: string;
  /** Who reads it. */
  reader: string;
  edit: Edit;
  /** The permissions of a new file. */
  mode?: number;
  /** Why it must not be written. */
  refusal?: string;
}

export type Action = 'add' | 'remove';

export interface Change {
  target: Target;
  action: Action;
  outcome: 'create' | 'change' | 'delete' | 'unchanged' | 'refused';
  /** Why it is refused. */
  reason?: string;
}

/** The file as it would be had `init` never run; undefined if it would not exist. */
function withoutOwnPart(edit: Edit, text: string, receipt: Receipt | undefined): string | undefined {
  if (receipt !== undefined && isUntouchedSince(receipt, text)) return undone(receipt, text);
  const rest = edit.remove(text);
  const wasMadeForIt = receipt?.undo === undefined && rest !== text;
  return wasMadeForIt && rest === edit.blank ? undefined : rest;
}

function rewrite({ file, edit, refusal }: Target, action: Action, receipts: Receipts) {
  const before = readText(file);
  const after =
    action === 'add' ? edit.add(before ?? edit.blank) : before && withoutOwnPart(edit, before, receipts.get(file));
  if (refusal !== undefined && after !== before) throw new Uneditable(refusal);
  return { before, after };
}

function outcomeOf(before: string | undefined, after: string | undefined): Change['outcome'] {
  if (before === after) return 'unchanged';
  if (before === undefined) return 'create';
  return after === undefined ? 'delete' : 'change';
}

export function planChange(target: Target, action: Action, receipts: Receipts): Change {
  try {
    const { before, after } = rewrite(target, action, receipts);
    return { target, action, outcome: outcomeOf(before, after) };
  } catch (error) {
    if (!(error instanceof Uneditable)) throw error;
    return { target, action, outcome: 'refused', reason: error.message };
  }
}

function write({ file, edit, mode }: Target, before: string | undefined, after: string, receipts: Receipts): void {
  const earlier = receipts.get(file);
  const original = earlier && before !== undefined ? withoutOwnPart(edit, before, earlier) : before;
  const newFolders = missingFolders(file);
  writeAtomically(file, after, mode);
  receipts.set(file, receiptFor(original, after));
  for (const folder of newFolders) receipts.set(folder, receiptFor(undefined, ''));
}

function restore(file: string, original: string | undefined, receipts: Receipts): void {
  if (original === undefined) fs.rmSync(file);
  else writeAtomically(file, original);
  receipts.set(file, undefined);
  for (let folder = path.dirname(file); receipts.get(folder) !== undefined; folder = path.dirname(folder)) {
    removeIfEmpty(folder);
    if (!fs.existsSync(folder)) receipts.set(folder, undefined);
  }
}

/** Reads the file anew: its client may have written it while the user was looking at the plan. */
export function applyChange({ target, action }: Change, receipts: Receipts): Change {
  try {
    const { before, after } = rewrite(target, action, receipts);
    if (after !== before && action === 'add') write(target, before, after!, receipts);
    if (after !== before && action === 'remove') restore(target.file, after, receipts);
    return { target, action, outcome: outcomeOf(before, after) };
  } catch (error) {
    const reason = error instanceof Uneditable ? error.message : `it cannot be written (${messageOf(error)})`;
    return { target, action, outcome: 'refused', reason };
  }
}
