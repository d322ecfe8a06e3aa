// React Native builds `./buzz` from `buzz.ios.ts` for one platform, and from `buzz.android.ts` for another.
import type { Conventions } from '../../model/conventions.js';

export const PLATFORMS = ['', '.native', '.ios', '.android', '.web', '.macos', '.windows'];

const ENDING = new RegExp(`(?:${PLATFORMS.join('|').replaceAll('.', '\\.')})\\.[jt]sx?$`);

export function isNativePackage(name: string): boolean {
  return name === 'react-native' || name === 'expo';
}

export const arePlatformTwins: Conventions['areTwins'] = (one, other, graph) =>
  one.file.replace(ENDING, '') === other.file.replace(ENDING, '') &&
  graph.packages().some(({ dependencies }) => dependencies.some(isNativePackage));
