/** Like `Promise.all`, but it fails only once all have ended: none may outlive the transaction that a failure ends. */
export async function allEnded(promises: readonly unknown[]): Promise<void> {
  for (const end of await Promise.allSettled(promises)) if (end.status === 'rejected') throw end.reason;
}
