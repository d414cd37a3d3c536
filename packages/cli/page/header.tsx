import { useLayoutEffect } from 'preact/hooks'
import { type Address, parseAddress, parsePlace } from '../src/inspector/address.js'
import type { ThreadView } from '../src/inspector/protocol.js'
import { CopyButton } from './copy-button.js'
import { currentVisit, go, linkTo } from './navigation.js'
import { sessionLabel } from './sidebar.js'

const STATUS_TEXTS = {
  reading: 'Reading',
  live: 'Live',
  past: 'In the past',
  offline: 'Offline',
  failed: 'Stopped',
  missing: 'No such thread',
}

export function Header({
  address,
  view,
  isOffline,
}: {
  address: Address
  view: ThreadView | undefined
  isOffline: boolean
}) {
  const title = view?.title ?? view?.sessionTitle ?? address.threadId
  const isPast = view?.status === 'live' && parsePlace(address.at)?.generation === view.head.generation
  const status = isOffline ? (view ? 'offline' : 'failed') : isPast ? 'past' : (view?.status ?? 'reading')
  const progress = status === 'reading' && view?.read && ` ${Math.floor((100 * view.read) / view.head.sequenceNumber)}%`
  useLayoutEffect(() => void (document.title = `${title} · Journal inspector`), [title])
  return (
    <header>
      <button id="back" type="button" aria-label="Back to the sessions" onClick={() => go(parseAddress(''))}>
        ‹
      </button>
      <h1 id="title" title={title}>
        {title}
      </h1>
      <small id="subtitle">
        {view?.title && view.sessionTitle && `${view.sessionTitle} · `}
        {sessionLabel(address)} / {address.threadId}
      </small>
      <span id="status" role="status" class={status}>
        {STATUS_TEXTS[status]}
        {progress || ''}
      </span>
      <CopyButton label="Copy link" text={() => linkTo(currentVisit().address)} />
    </header>
  )
}
