import type { ComponentChildren } from 'preact'
import { useMemo } from 'preact/hooks'
import { formatPlace } from '../src/inspector/address.js'
import type { Item } from '../src/inspector/protocol.js'
import type { Row } from '../src/transcript/row.js'
import { describeHidden, jsonOf, labelOf } from '../src/transcript/text.js'
import { clip, describeDamage } from '../src/wording.js'
import { go } from './navigation.js'
import { PartView } from './parts.js'
import { LongText } from './text.js'
import { dateOf } from './time.js'

/** A row that is jumped to stands this far below the top, with some of what came before it. */
const CONTEXT_PX = -84

interface Props {
  item: Item<Row>
  generation: number
  isFiltered: boolean
}

export function RowView({ item: { key, at, value: row }, generation, isFiltered }: Props) {
  return useMemo(() => {
    const cursor = formatPlace(generation, at)
    const showEvent = () =>
      go({ tab: 'events', filter: '', event: cursor, events: formatPlace(generation, at, undefined, CONTEXT_PX) })
    const showInPlace = () => go({ filter: '', transcript: formatPlace(generation, at, key, CONTEXT_PX) })
    const links = (
      <span class="links">
        {isFiltered && (
          <button type="button" onClick={showInPlace}>
            Show in place
          </button>
        )}
        <button type="button" class="cursor" title="Show the raw event" onClick={showEvent}>
          {cursor}
        </button>
      </span>
    )
    return contentOf(row!, key, links)
  }, [row, generation, isFiltered])
}

function contentOf(row: Row, id: string, links: ComponentChildren) {
  switch (row.kind) {
    case 'message': {
      const { role, authorName, createdAt, status, parts } = row.message
      return (
        <article class="row" data-role={role}>
          <div class="heading">
            <strong>{clip(authorName ?? role, 80)}</strong>
            {status !== 'complete' && <span class={`badge ${status}`}>{status}</span>}
            <time>{dateOf(createdAt)}</time>
            {links}
          </div>
          <div class="body">
            {parts.map((part, index) => (
              <PartView key={index} id={`${id} ${index}`} part={part} status={status} />
            ))}
          </div>
        </article>
      )
    }
    case 'event':
      return (
        <article class="row" data-role="other">
          <div class="heading">
            <strong>{clip(labelOf(row.event), 80)}</strong>
            <time>{dateOf(row.time)}</time>
            {links}
          </div>
          <LongText id={id} class="body code" kind="data" text={jsonOf(row.event)} />
        </article>
      )
    case 'note':
      return <Note {...{ id, links }} tone={row.tone} title={row.title} detail={row.detail} time={row.time} />
    case 'hidden': {
      const detail = 'Start the command with --server-only to read this.'
      return <Note {...{ id, links, detail }} tone="private" title={describeHidden(row)} />
    }
    case 'damage':
      return <Note id={id} tone="bad" title="Damage" detail={describeDamage(row.damage)} />
  }
}

interface NoteProps {
  id: string
  tone: string
  title: string
  detail: string
  time?: number
  links?: ComponentChildren
}

function Note({ id, tone, title, detail, time, links }: NoteProps) {
  return (
    <div class={`row note ${tone}`}>
      <div>
        <div class="heading">
          <strong>{title}</strong>
          {time !== undefined && <time>{dateOf(time)}</time>}
          {links}
        </div>
        {detail && <LongText id={id} class="detail" kind="data" text={detail} />}
      </div>
    </div>
  )
}
