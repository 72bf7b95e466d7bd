import type { ComponentProps, ReactNode } from 'react';

/** For content that may overflow and hold no control. It takes the focus, so that the keys can scroll it. */
export function Scroller({ className = '', ...rest }: ComponentProps<'div'>): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: scrolling is its interaction
  return <div className={`scroller ${className}`} tabIndex={0} {...rest} />;
}
