/** What the URL does not hold, kept for each entry of the history, so that Back leads to the very same spot. */
import { byId } from './dom.js';
import type { Viewpoint } from './picture.js';

export interface Memory {
  /** By the title of each section. */
  sections: Map<string, { isOpen: boolean; isWhole: boolean }>;
  /** Of the panel, and of the source in it. */
  scrolls: { left: number; top: number }[];
  focus?: Focus;
  viewpoint?: Viewpoint;
}

/** An element is made anew at each step, so it is known by where it is and what it says. */
interface Focus {
  area: string;
  name: string;
}

const FOCUSABLE = 'a, button, input, summary, [tabindex]';

export const memories = new Map<string, Memory>();

export function currentHistoryEntry(): string {
  if (typeof history.state !== 'string') history.replaceState(`${Date.now()} ${Math.random()}`, '');
  return history.state;
}

function scrollers(): Element[] {
  return [...document.querySelectorAll('#panel, .source')];
}

function nameOf(element: Element): string {
  const [section, row] = [element.closest<HTMLElement>('[data-section]'), element.closest<HTMLElement>('[data-id]')];
  return [
    section?.dataset.section,
    row?.dataset.id,
    element.getAttribute('class'),
    row ? '' : element.textContent,
  ].join('\n');
}

export function memoryOfPage(viewpoint: Viewpoint | undefined): Memory {
  const active = document.activeElement;
  const area = active?.parentElement?.closest('[id]')?.id;
  const sections = [...document.querySelectorAll<HTMLDetailsElement>('[data-section]')];
  return {
    sections: new Map(
      sections.map((one) => [one.dataset.section!, { isOpen: one.open, isWhole: !one.querySelector('.more') }]),
    ),
    scrolls: scrollers().map(({ scrollLeft, scrollTop }) => ({ left: scrollLeft, top: scrollTop })),
    focus: active && area ? { area, name: nameOf(active) } : undefined,
    viewpoint,
  };
}

export function restoreScrolls({ scrolls }: Memory): void {
  scrollers().forEach((scroller, index) => scroller.scrollTo(scrolls[index]));
}

/** Where the control is gone, as "Show more" is at the end, its neighbour gets the focus. */
export function restoreFocus({ area, name }: Focus): boolean {
  const controls = [...byId(area).querySelectorAll<HTMLElement>(FOCUSABLE)];
  const control = controls.find((one) => nameOf(one) === name) ?? controls[0];
  control?.focus({ preventScroll: true });
  return control !== undefined;
}
