import type { ComponentChildren } from 'preact'
import { useCallback, useLayoutEffect, useRef } from 'preact/hooks'
import { formatPlace, parsePlace, type Tab } from '../src/inspector/address.js'
import type { Item, Slice } from '../src/inspector/protocol.js'
import { currentVisit, go, remember } from './navigation.js'
import { Sheet, useList } from './virtual.js'

/** The next slice is fetched once the reader is this many items from an edge. */
const NEAR_EDGE = 60

/** A slice, with the visit and the generation that it belongs to. */
export interface Shown<Value> {
  slice: Slice<Value>
  visit: number
  generation: number
}

interface Props<Value> extends Shown<Value> {
  tab: Tab
  estimatePx: number
  emptyText: string
  /** The sequence number of an item to keep in view. */
  selectedAt?: number | undefined
  render: (item: Item<Value>) => ComponentChildren
  onNearEdge: () => void
  onKeyDown?: (event: KeyboardEvent) => void
}

/** Shows a slice of a long list. It follows the end until the reader leaves it, and keeps their place in the address. */
export function SliceList<Value>(props: Props<Value>) {
  const { tab, slice, visit, generation, selectedAt } = props
  const { items } = slice
  const viewport = useRef<HTMLElement>(null)
  const state = useRef({ arrival: '', jumps: 0, isJumping: false, scrollTop: 0, wasFollowing: false }).current
  const placeNow = () => currentVisit().address[tab]
  const isCurrent = () => visit === currentVisit().number
  const isFollowing = () => isCurrent() && placeNow() === ''
  const arrival = `${visit} ${generation}`
  const isArriving = () => arrival !== state.arrival || state.isJumping
  const offset = parsePlace(placeNow())?.offset ?? 0
  const list = useList({
    count: items.length,
    getScrollElement: () => viewport.current,
    // A place far down a tall row has to fall within that row before it is measured.
    estimateSize: (index) => props.estimatePx + (index === slice.top && isArriving() ? Math.max(0, offset) : 0),
    getItemKey: useCallback((index: number) => items[index]!.key, [items]),
    // This holds the top row in place as items come and go. Whether to follow the end is decided here.
    anchorTo: 'end',
    scrollEndThreshold: -1,
    scrollPaddingStart: -offset,
  })
  const distanceFromEnd = ({ scrollHeight, scrollTop, clientHeight } = viewport.current!) =>
    scrollHeight - scrollTop - clientHeight

  useLayoutEffect(() => {
    if (arrival !== state.arrival && slice.top !== undefined && items.length > 0) {
      const jump = ++state.jumps
      state.isJumping = true
      list.scrollToIndex(slice.top, { align: 'start', onSettled: () => (state.isJumping &&= jump !== state.jumps) })
    } else if (isFollowing() && distanceFromEnd() > 1) list.scrollToEnd()
    if (items.length > 0) state.arrival = arrival
  })

  useLayoutEffect(() => {
    const index = items.findIndex(({ at }) => at === selectedAt)
    if (index >= 0 && !state.isJumping) list.scrollToIndex(index)
  }, [selectedAt])

  function notePlace(): void {
    const { scrollTop } = viewport.current!
    const row = list.getVirtualItemForOffset(scrollTop)
    if (!row || !isCurrent()) return
    const { at, key } = items[row.index]!
    remember({ [tab]: formatPlace(generation, at, key, Math.round(scrollTop - row.start)) })
    if (row.index < NEAR_EDGE || (slice.hasLater && row.index > items.length - NEAR_EDGE)) props.onNearEdge()
  }

  /** A scroll starts too gently to be told from the end by its position. */
  function leaveEnd(): void {
    list.cancelScroll()
    state.isJumping = false
    if (isFollowing() && viewport.current!.scrollTop > 0) notePlace()
  }

  function onScroll(): void {
    const moved = viewport.current!.scrollTop - state.scrollTop
    state.scrollTop += moved
    if (state.isJumping || !isCurrent()) return
    const isAtEnd = distanceFromEnd() < 2 && !slice.hasLater
    if (isAtEnd && moved > 0) remember({ [tab]: '' })
    else if (!isFollowing() || (moved < 0 && !isAtEnd)) {
      if (isFollowing()) list.cancelScroll()
      notePlace()
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (['ArrowUp', 'PageUp'].includes(event.key) || (event.key === ' ' && event.shiftKey)) leaveEnd()
    props.onKeyDown?.(event)
  }

  /** Text holds still under the pointer. After a click that opens or selects nothing, the list follows again. */
  function onPointerDown(): void {
    state.wasFollowing = isFollowing()
    leaveEnd()
  }

  function onClick({ target }: MouseEvent): void {
    const isIdle = getSelection()!.isCollapsed && !(target as Element).closest('summary, button')
    if (state.wasFollowing && isIdle) remember({ [tab]: '' })
    else if (isFollowing()) leaveEnd()
  }

  return (
    <div class="frame">
      <section
        id={tab}
        class="list"
        ref={viewport}
        tabIndex={0}
        aria-label={tab === 'events' ? 'Events' : 'Transcript'}
        onWheel={({ deltaY }) => deltaY < 0 && leaveEnd()}
        {...{ onScroll, onKeyDown, onPointerDown, onClick }}
      >
        <Sheet list={list} render={(index) => props.render(items[index]!)} />
      </section>
      {items.length === 0 && <p class="empty">{props.emptyText}</p>}
      {placeNow() !== '' && items.length > 0 && (
        <div class="jumps">
          <button type="button" tabIndex={-1} onClick={() => go({ [tab]: formatPlace(generation, 0) })}>
            ↑ Start
          </button>
          <button type="button" tabIndex={-1} onClick={() => go({ [tab]: '' })}>
            ↓ End
          </button>
        </div>
      )}
    </div>
  )
}
