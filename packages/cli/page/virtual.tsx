import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from '@tanstack/virtual-core'
import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'

export type List = Virtualizer<HTMLElement, HTMLElement>

type Supplied = 'observeElementRect' | 'observeElementOffset' | 'scrollToFn'

/** TanStack Virtual, bound to Preact. */
export function useList(options: Omit<VirtualizerOptions<HTMLElement, HTMLElement>, Supplied>): List {
  const [, redraw] = useState({})
  const all = {
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: () => redraw({}),
    overscan: 8,
    ...options,
  }
  const [list] = useState(() => new Virtualizer(all))
  list.setOptions(all)
  // A row that is partly in view keeps its own top still when it is measured.
  list.shouldAdjustScrollPositionOnItemSizeChange = ({ end }) => end <= list.scrollOffset!
  useLayoutEffect(() => list._didMount(), [])
  useLayoutEffect(() => list._willUpdate())
  return list
}

/** The rows that are in view, on a sheet as tall as all of them. */
export function Sheet({ list, render }: { list: List; render: (index: number) => ComponentChildren }) {
  const items = list.getVirtualItems()
  return (
    <div class="sheet" style={{ height: `${list.getTotalSize()}px` }}>
      <div class="rows" style={{ top: `${items[0]?.start ?? 0}px` }}>
        {items.map(({ key, index }) => (
          <div key={key} data-index={index} ref={list.measureElement}>
            {render(index)}
          </div>
        ))}
      </div>
    </div>
  )
}
