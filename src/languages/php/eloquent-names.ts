/** The name under which Eloquent offers a scope or an accessor, if a method looks like one. */
export function implicitName(
  name: string,
  signature: string,
): { kind: 'method' | 'property'; name: string } | undefined {
  const scope = /^scope([A-Z])(\w*)$/.exec(name);
  if (scope) return { kind: 'method', name: scope[1]!.toLowerCase() + scope[2] };
  const accessor =
    /\(\): (?:\S*\\)?Attribute$/.test(signature) && signature.startsWith('protected ')
      ? name
      : /^get([A-Z]\w*)Attribute$/.exec(name)?.[1];
  return accessor ? { kind: 'property', name: accessor.replace(/(?<=.)(?=[A-Z])/g, '_').toLowerCase() } : undefined;
}
