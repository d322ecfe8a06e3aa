/** Numbers a path by the group of `otherPlatforms` that it matches: small, and the same for one platform. Zero for none. */
export function platformNumbering(otherPlatforms: RegExp): (path: string) => number {
  return (path) => {
    const group = otherPlatforms.exec(path)?.findLastIndex(Boolean);
    return group === undefined ? 0 : 1 + group / 10;
  };
}
