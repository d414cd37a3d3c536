import { formatPlace } from '../src/inspector/address.js'
import type { ThreadView } from '../src/inspector/protocol.js'
import { currentVisit, go } from './navigation.js'
import { chosenAt, seek } from './timeline.js'

const SCROLL_KEYS = ['ArrowUp', 'ArrowDown', 'PageUp', 'PageDown']

export function focusList(options?: FocusOptions): void {
  document.getElementById(currentVisit().address.tab)?.focus({ preventScroll: true, ...options })
}

/** The keys that work anywhere on the page while a thread is open. */
export function onThreadKey(event: KeyboardEvent, view: ThreadView): void {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event
  const target = event.target as HTMLElement
  if (event.defaultPrevented || event.isComposing || altKey || ctrlKey || metaKey) return
  if (target.matches('input') && (key !== 'Escape' || target.id === 'find')) return
  if (SCROLL_KEYS.includes(key) && !target.closest('.list, .json')) return focusList()
  const { tab } = currentVisit().address
  const action = {
    Escape: () => leave(view),
    ArrowLeft: () => seek(view, chosenAt(view) - 1),
    ArrowRight: () => seek(view, chosenAt(view) + 1),
    Home: () => go({ [tab]: formatPlace(view.head.generation, 0) }),
    End: () => go({ [tab]: '' }),
    '/': () => document.getElementById('filter')!.focus(),
  }[key]
  // With Shift these keys extend a selection, but on some keyboards a slash needs it.
  if (!action || (shiftKey && key !== '/')) return
  event.preventDefault()
  action()
}

/** Undoes one thing: the selection, or else the filter, or else the time travel. */
function leave(view: ThreadView): void {
  const { tab, event, filter, at } = currentVisit().address
  if (tab === 'events' && event) go({ event: '' })
  else if (filter) go({ filter: '' })
  else if (at) seek(view, Infinity)
  focusList()
}
