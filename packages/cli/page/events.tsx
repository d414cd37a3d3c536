import { formatPlace, parsePlace } from '../src/inspector/address.js'
import type { EventLine, Item, SelectedEvent } from '../src/inspector/protocol.js'
import { CopyButton } from './copy-button.js'
import { currentVisit, go, linkTo } from './navigation.js'
import { type Shown, SliceList } from './slice-list.js'
import { LongText, Words } from './text.js'
import { dateOf } from './time.js'

interface Props extends Shown<EventLine> {
  emptyText: string
  selected: SelectedEvent | undefined
  onNearEdge: () => void
}

/** The raw events up to the cursor, and one of them in full. */
export function Events({ selected, ...list }: Props) {
  const { generation, slice } = list
  const selectedNow = () => {
    const place = parsePlace(currentVisit().address.event)
    return place?.generation === generation ? place.sequenceNumber : place && selected?.at
  }
  const selectedAt = selectedNow()
  const select = ({ at, key }: Item<EventLine>, gesture?: string) =>
    go({ event: formatPlace(generation, at, key) }, gesture)

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key]
    if (!step) return
    event.preventDefault()
    const index = slice.items.findIndex(({ at }) => at === selectedNow())
    const topAt = parsePlace(currentVisit().address.events)?.sequenceNumber
    const next = index >= 0 ? slice.items[index + step] : slice.items.findLast(({ at }) => at <= (topAt ?? Infinity))
    if (next) select(next, 'arrows')
  }

  const render = (item: Item<EventLine>) => {
    const line = item.value!
    return (
      <div class="event" aria-current={item.at === selectedAt} onClick={() => select(item)}>
        <span class="at">{formatPlace(generation, item.at)}</span>
        <time>{line.type !== undefined && dateOf(line.time)}</time>
        <strong class={line.type === undefined ? 'bad' : ''}>
          <Words text={line.type ?? 'Cannot be read'} />
        </strong>
        {line.type !== undefined && <Words class="fields" text={line.fields} />}
      </div>
    )
  }

  return (
    <div id="raw">
      <SliceList {...list} {...{ selectedAt, render, onKeyDown }} tab="events" estimatePx={28} />
      {selected && selectedAt !== undefined && <Detail event={selected} generation={generation} />}
    </div>
  )
}

function Detail({
  event: { place, at, time, json, isPartial },
  generation,
}: {
  event: SelectedEvent
  generation: number
}) {
  const cursor = formatPlace(generation, at)
  const link = () => linkTo({ ...currentVisit().address, event: place, events: place })
  return (
    <aside id="detail" aria-label="The selected event">
      <div class="bar">
        <strong>{cursor}</strong>
        <small>{dateOf(time)}</small>
        <button type="button" aria-label="Close" onClick={() => go({ event: '' })}>
          ×
        </button>
      </div>
      <div class="actions">
        <button type="button" onClick={() => go({ tab: 'transcript', at: cursor, filter: '', transcript: '' })}>
          Show the state here
        </button>
        <CopyButton label="Copy JSON" text={() => json} />
        <CopyButton label="Copy link" text={link} />
      </div>
      <div key={place} class="json" tabIndex={0}>
        {isPartial && <small>This event also has something that is serverOnly, which is left out.</small>}
        <LongText id={place} class="code" kind="speech" text={json} />
      </div>
    </aside>
  )
}
