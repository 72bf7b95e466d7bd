import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';

export const ROW_HEIGHT = 26;
/** Chromium's tallest element is 33 million device pixels. A longer list has more rows to a pixel of scrolling. */
const MAX_HEIGHT = 6_000_000;

export function useHeight(element: RefObject<HTMLElement | null>): number {
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setHeight(element.current?.clientHeight ?? 0));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return height;
}

/**
 * Ties an element's scrollbar to a list's place, which is `offset` rows down out of a possible `range`. Gives how far
 * the element must be able to scroll. The caller's number is the truth, so rows can be added above without a jump.
 */
export function useScroller(
  element: RefObject<HTMLElement | null>,
  offset: number,
  range: number,
  onMove: (offset: number) => void,
): number {
  const scrollRange = Math.min(MAX_HEIGHT, range * ROW_HEIGHT);
  const isScaled = scrollRange === MAX_HEIGHT;
  const known = useRef({ scrollTop: 0, offset });

  useLayoutEffect(() => {
    const scroller = element.current;
    if (!scroller) return;
    const wanted = range > 0 ? (offset / range) * scrollRange : 0;
    if (Math.abs(wanted - known.current.scrollTop) >= 1) {
      scroller.scrollTop = wanted;
      known.current.scrollTop = scroller.scrollTop;
    }
    known.current.offset = offset;
  }, [element, offset, range, scrollRange]);

  const onScroll = useEffectEvent((scrollTop: number) => {
    if (scrollTop === known.current.scrollTop || scrollRange === 0) return;
    known.current.scrollTop = scrollTop;
    onMove(scrollTop > scrollRange - 1 ? range : (scrollTop / scrollRange) * range);
  });
  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    known.current.offset += event.deltaY / ROW_HEIGHT;
    onMove(known.current.offset);
  });
  useEffect(() => {
    const scroller = element.current;
    const listening = new AbortController();
    const { signal } = listening;
    scroller?.addEventListener('scroll', () => onScroll(scroller.scrollTop), { signal });
    // Otherwise a notch of the wheel would skip rows.
    if (isScaled) scroller?.addEventListener('wheel', (event) => onWheel(event), { signal, passive: false });
    return () => listening.abort();
  }, [element, isScaled]);
  return scrollRange;
}
