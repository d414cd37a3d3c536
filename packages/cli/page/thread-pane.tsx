import { useLayoutEffect, useMemo } from 'preact/hooks'
import type { Address } from '../src/inspector/address.js'
import { LONGEST_FILTER, patternOf } from '../src/inspector/pattern.js'
import type { Item, ThreadView } from '../src/inspector/protocol.js'
import type { Row } from '../src/transcript/row.js'
import { count } from '../src/wording.js'
import { Events } from './events.js'
import { Header } from './header.js'
import { focusList, onThreadKey } from './keys.js'
import { go, type Visit } from './navigation.js'
import { RowView } from './rows.js'
import { SliceList } from './slice-list.js'
import { ReaderContext } from './text.js'
import { Timeline } from './timeline.js'
import { useThread } from './use-thread.js'

/** The open thread, at the place that the address names. */
export function ThreadPane({ visit }: { visit: Visit }) {
  const { address } = visit
  const { tab, filter } = address
  const { view, shown, isAnswered, problem, askNow } = useThread(visit)
  const opened = useMemo(() => new Map<string, boolean>(), [])
  const reader = useMemo(() => ({ pattern: patternOf(filter, 'g'), opened }), [filter])
  const isFiltered = reader.pattern !== undefined
  const notices = [...(problem ? [problem] : []), ...(view?.notices ?? [])]

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => view && onThreadKey(event, view)
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [view])
  useLayoutEffect(() => {
    if (document.activeElement!.matches('body, .thread')) focusList({ focusVisible: false })
  }, [shown?.tab])

  const list = shown && { ...shown, emptyText: emptyTextOf(view!, address), onNearEdge: askNow }
  const renderRow = (item: Item<Row>) => <RowView item={item} generation={shown!.generation} isFiltered={isFiltered} />
  return (
    <main>
      <Header address={address} view={view} isOffline={problem !== undefined} />
      <div class="toolbar">
        <div class="tabs">
          <button
            id="show-transcript"
            type="button"
            aria-pressed={tab === 'transcript'}
            onClick={() => go({ tab: 'transcript' })}
          >
            Transcript
          </button>
          <button id="show-events" type="button" aria-pressed={tab === 'events'} onClick={() => go({ tab: 'events' })}>
            Events
          </button>
        </div>
        <input
          id="filter"
          type="search"
          placeholder="Search the thread"
          aria-label="Search the thread"
          maxLength={LONGEST_FILTER}
          value={filter}
          onInput={({ currentTarget: { value } }) =>
            go(value ? { filter: value, transcript: '', events: '' } : { filter: '' }, 'filter')
          }
          onKeyDown={({ key }) => key === 'Enter' && focusList()}
        />
        <small id="matches" role="status">
          {isFiltered && (isAnswered ? matchesOf(view!, address) : 'Searching…')}
        </small>
      </div>
      {notices.length > 0 && (
        <p id="notice" role="alert">
          {notices.join(' ')}
        </p>
      )}
      <ReaderContext.Provider value={reader}>
        {!list ? (
          <div class="frame">{view && <p class="empty">{view.status === 'reading' && 'Reading the thread…'}</p>}</div>
        ) : tab === 'events' ? (
          <Events {...list} selected={view!.selected} />
        ) : (
          <SliceList {...list} tab="transcript" estimatePx={90} render={renderRow} />
        )}
      </ReaderContext.Provider>
      {view && view.serverOnlyEvents > 0 && (
        <small id="private">
          What is serverOnly is left out of {count(view.serverOnlyEvents, 'event')}.
          <span>
            {' '}
            Start the command with <code>--server-only</code> to see it.
          </span>
        </small>
      )}
      {view && view.status !== 'missing' && <Timeline view={view} />}
    </main>
  )
}

function matchesOf({ slice, at, isSearching }: ThreadView, { tab }: Address): string {
  const length = slice?.length ?? 0
  const found = tab === 'events' ? `${length.toLocaleString('en-US')} of ${count(at, 'event')}` : count(length, 'row')
  return isSearching ? `${found} so far…` : found
}

function emptyTextOf({ status, head, isSearching }: ThreadView, { filter, tab }: Address): string {
  if (status === 'missing') return 'No such thread. It will appear here if something writes to it.'
  if (head.sequenceNumber === 0) return 'This thread has no events.'
  if (filter.trim() !== '') return isSearching ? 'Searching…' : 'Nothing matches.'
  return tab === 'events' ? 'No events up to here.' : 'No messages up to here.'
}
